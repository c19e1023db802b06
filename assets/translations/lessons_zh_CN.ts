<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name></name>
    <message>
        <source>radius</source>
        <translation>半径</translation>
    </message>
    <message>
        <source>texture</source>
        <translation>纹理</translation>
    </message>
    <message>
        <source>benign</source>
        <translation>良性</translation>
    </message>
    <message>
        <source>malignant</source>
        <translation>恶性</translation>
    </message>
    <message>
        <source>Cell nuclei</source>
        <translation>细胞核</translation>
    </message>
    <message>
        <source>bill (mm)</source>
        <translation>喙长（mm）</translation>
    </message>
    <message>
        <source>flipper (mm)</source>
        <translation>鳍长（mm）</translation>
    </message>
    <message>
        <source>Penguins</source>
        <translation>企鹅</translation>
    </message>
    <message>
        <source>Adelie</source>
        <translation>阿德利</translation>
    </message>
    <message>
        <source>Chinstrap</source>
        <translation>帽带</translation>
    </message>
    <message>
        <source>Gentoo</source>
        <translation>巴布亚</translation>
    </message>
    <message>
        <source>tumour size</source>
        <translation>肿瘤大小</translation>
    </message>
    <message>
        <source>Made-up tumours</source>
        <translation>虚构的肿瘤数据</translation>
    </message>
    <message>
        <source>hours</source>
        <translation>学习时长</translation>
    </message>
    <message>
        <source>fail</source>
        <translation>不及格</translation>
    </message>
    <message>
        <source>pass</source>
        <translation>及格</translation>
    </message>
    <message>
        <source>Made-up students</source>
        <translation>虚构的学生数据</translation>
    </message>
    <message>
        <source>first exam</source>
        <translation>第一次考试</translation>
    </message>
    <message>
        <source>second exam</source>
        <translation>第二次考试</translation>
    </message>
    <message>
        <source>Classification</source>
        <translation>分类问题</translation>
    </message>
    <message>
        <source>Examples with labels</source>
        <translation>带标签的样本</translation>
    </message>
    <message>
        <source>Each of these 81 points is a breast tumour, placed by the radius and texture of its cell nuclei: its inputs $x$. Its **label** is $y = 0$ if it is benign, the **negative class**, or $y = 1$ if it is malignant, the **positive class**. To classify is to predict $y$ from $x$, as this line does.</source>
        <translation>图中 81 个点各代表一个乳腺肿瘤，位置由细胞核的半径和纹理决定，这就是输入 $x$。**标签** $y = 0$ 表示良性，称为**负类**；$y = 1$ 表示恶性，称为**正类**。分类就是像这条直线一样，由 $x$ 预测 $y$。</translation>
    </message>
    <message>
        <source>**Try:** point at an empty place to ask about a new patient.</source>
        <translation>**试一试：**把鼠标移到空白处，看看对一位新病人的预测。</translation>
    </message>
    <message>
        <source>A rule and its mistakes</source>
        <translation>一条规则和它的错误</translation>
    </message>
    <message>
        <source>Here is a guess at a rule: call a tumour malignant if its radius is at least 13. The rings mark the 14 tumours that it gets wrong. The share that it gets right, 83%, is its **accuracy**.</source>
        <translation>先猜一条规则：半径不小于 13 就判为恶性。圆圈标出了被它判错的 14 个肿瘤。判对的比例是 83%，称为**准确率**。</translation>
    </message>
    <message>
        <source>**Try:** drag the line to slide it, or drag a handle on it to turn it. How few rings can you leave?</source>
        <translation>**试一试：**拖动直线可以平移，拖动线上的手柄可以旋转。最少能剩下几个圆圈？</translation>
    </message>
    <message>
        <source>Let the examples choose</source>
        <translation>让样本来决定</translation>
    </message>
    <message>
        <source>**Logistic regression** finds the rule from the examples alone. It starts from a bad line and improves it in small steps: after 300 of them, only 8 tumours are on the wrong side. This lecture explains what a step is, and why it works.</source>
        <translation>**逻辑回归**只凭样本就能找出规则。它从一条很差的直线出发，一小步一小步地改进：300 步之后，只剩 8 个肿瘤分错。本讲要说明每一步做了什么，以及为什么有效。</translation>
    </message>
    <message>
        <source>**Try:** press N for another bad start, then Space. Does it head for the same line?</source>
        <translation>**试一试：**按 N 换一个起点，再按空格键。它还会走向同一条直线吗？</translation>
    </message>
    <message>
        <source>Two ways to be wrong</source>
        <translation>两类错误</translation>
    </message>
    <message>
        <source>“Positive” means only that what we are looking for is there. The fitted rule misses 3 malignant tumours (**false negatives**) and raises an alarm over 2 benign ones (**false positives**). Accuracy counts both alike; a patient would not.</source>
        <translation>“正类”只表示我们要找的情况出现了。拟合出的规则漏掉了 3 个恶性肿瘤（**假阴性**），又对 2 个良性肿瘤发出误报（**假阳性**）。准确率对两者一视同仁，病人却不会。</translation>
    </message>
    <message>
        <source>**Try:** lower the Threshold slider until no malignant tumour is missed. How many false alarms does that take?</source>
        <translation>**试一试：**调低“阈值”滑块，直到不再漏掉恶性肿瘤。误报会增加多少？</translation>
    </message>
    <message>
        <source>Why not a straight line</source>
        <translation>为什么不用直线</translation>
    </message>
    <message>
        <source>Fit a line, and cut it</source>
        <translation>拟合直线，再取阈值</translation>
    </message>
    <message>
        <source>The labels are numbers, so why not fit the least-squares line, and predict $y = 1$ where it reaches 0.5? With benign tumours of sizes 1 to 4 and malignant ones of sizes 5 to 8, it gets there at 4.5, and every answer is right. The S-shaped curve is logistic regression, which agrees so far.</source>
        <translation>标签也是数，何不用最小二乘法拟合一条直线，在它达到 0.5 的地方预测 $y = 1$？良性肿瘤的大小为 1 到 4，恶性的为 5 到 8，直线在 4.5 处达到阈值，全部判对。S 形曲线是逻辑回归，到目前为止两者结论一致。</translation>
    </message>
    <message>
        <source>**Try:** drag the largest tumour to the right, and watch the dashed cut.</source>
        <translation>**试一试：**把最大的肿瘤向右拖，观察虚线分界点。</translation>
    </message>
    <message>
        <source>A line is no probability</source>
        <translation>直线的输出不是概率</translation>
    </message>
    <message>
        <source>We would like to read the height as the chance that a tumour is malignant. But the line gives $-0.17$ at size 1 and $1.17$ at size 8, and it only gets worse further out. A probability must stay within $[0, 1]$, as the curve does.</source>
        <translation>我们希望把高度理解为肿瘤是恶性的概率。可是直线在大小为 1 处给出 $-0.17$，在大小为 8 处给出 $1.17$，越往外越离谱。概率必须像那条曲线一样，始终落在 $[0, 1]$ 之内。</translation>
    </message>
    <message>
        <source>**Try:** move the mouse along the plot, and compare the curve's probability with the line's height.</source>
        <translation>**试一试：**让鼠标横向扫过图面，比较曲线给出的概率与直线的高度。</translation>
    </message>
    <message>
        <source>One far example</source>
        <translation>一个远处的样本</translation>
    </message>
    <message>
        <source>Add a malignant tumour of size 30, the easiest case of all. The old line would pass high above it, which least squares counts as a large error, so the line flattens and its cut moves to 5.5517. It now calls the malignant tumour of size 5 benign.</source>
        <translation>加入一个大小为 30 的恶性肿瘤，这本是最容易判断的病例。原来的直线会从它上方很高处经过，最小二乘法把这算作很大的误差，于是直线变平，分界点移到 5.5517。大小为 5 的恶性肿瘤现在被判成了良性。</translation>
    </message>
    <message>
        <source>**Try:** press Delete to remove the far tumour, and Ctrl+Z to bring it back.</source>
        <translation>**试一试：**按 Delete 删去远处的肿瘤，再按 Ctrl+Z 恢复。</translation>
    </message>
    <message>
        <source>The curve stays put</source>
        <translation>曲线不为所动</translation>
    </message>
    <message>
        <source>Move the far tumour out to 40, and the line's cut drifts on to 5.73. The curve has already levelled off at that tumour's label, so it has no error there to mend. Its boundary stays between 4 and 5.</source>
        <translation>把远处的肿瘤移到 40，直线的分界点又漂到了 5.73。曲线在那里早已变平，与该肿瘤的标签吻合，没有误差需要修正。它的决策边界仍在 4 和 5 之间。</translation>
    </message>
    <message>
        <source>**Try:** drag the far tumour to and fro. Both models are refitted as it moves, but only one cut follows.</source>
        <translation>**试一试：**来回拖动远处的肿瘤。两个模型都在实时拟合，但只有一个分界点跟着动。</translation>
    </message>
    <message>
        <source>The sigmoid</source>
        <translation>Sigmoid 函数</translation>
    </message>
    <message>
        <source>Squash the line</source>
        <translation>把直线压进区间</translation>
    </message>
    <message>
        <source>The **sigmoid**, or logistic function, takes any number into $(0, 1)$:

$$g(z) = \frac{1}{1 + e^{-z}}$$

It rises through $g(0) = 0.5$, and levels off at both ends.

```python
def g(z):
    return 1 / (1 + np.exp(-z))
```</source>
        <translation>**Sigmoid 函数**（又称逻辑函数）把任意实数映射到 $(0, 1)$ 之内：

$$g(z) = \frac{1}{1 + e^{-z}}$$

它单调上升，经过 $g(0) = 0.5$，两端逐渐变平。

```python
def g(z):
    return 1 / (1 + np.exp(-z))
```</translation>
    </message>
    <message>
        <source>**Try:** press the full stop key to pick a point, then slide it along the curve with Shift+→.</source>
        <translation>**试一试：**按句点键选中一个点，再用 Shift+→ 让它沿曲线滑动。</translation>
    </message>
    <message>
        <source>The hypothesis</source>
        <translation>假设函数</translation>
    </message>
    <message>
        <source>Give $x$ a leading $x_0 = 1$, weigh it by $\theta$ to get a score $z$, and squash the score:

$$z = \theta^T x, \quad h = g(z)$$

Here $x_1$ is hours of study and $\theta = ({-4}, 1)$. With a row of X for each student:

```python
h = g(X @ theta)
```</source>
        <translation>在 $x$ 的最前面补上 $x_0 = 1$，用 $\theta$ 加权求和得到得分 $z$，再把得分压进区间：

$$z = \theta^T x, \quad h = g(z)$$

这里 $x_1$ 是学习时长，$\theta = ({-4}, 1)$。X 的每一行是一名学生：

```python
h = g(X @ theta)
```</translation>
    </message>
    <message>
        <source>**Try:** drag a student sideways, and follow the same student on the right.</source>
        <translation>**试一试：**左右拖动一名学生，在右图中跟踪同一个点。</translation>
    </message>
    <message>
        <source>Read h as a probability</source>
        <translation>把 h 理解为概率</translation>
    </message>
    <message>
        <source>We take $h$ to be the probability of the positive class:

$$h = P(y = 1 \mid x; \theta)$$

This student scores $z = 0.8473$, so $h = 0.7$. The model expects 70% of such students to pass, and the other 30% to fail.</source>
        <translation>我们把 $h$ 看作样本属于正类的概率：

$$h = P(y = 1 \mid x; \theta)$$

这名学生的得分是 $z = 0.8473$，所以 $h = 0.7$。模型预计这样的学生有 70% 及格，其余 30% 不及格。</translation>
    </message>
    <message>
        <source>**Try:** press the comma and full stop keys to go from student to student.</source>
        <translation>**试一试：**按逗号键和句点键，逐个查看学生。</translation>
    </message>
    <message>
        <source>What the weights do</source>
        <translation>权重的作用</translation>
    </message>
    <message>
        <source>The dashed curve has $\theta = ({-4}, 1)$, and the solid one $\theta = ({-12}, 3)$. Both cross $h = 0.5$ at $x = 4$, so they make the same predictions. Larger weights only make the model surer, of its mistakes as well.</source>
        <translation>虚线对应 $\theta = ({-4}, 1)$，实线对应 $\theta = ({-12}, 3)$。两者都在 $x = 4$ 处经过 $h = 0.5$，所以预测完全相同。更大的权重只是让模型更自信，对错误也一样自信。</translation>
    </message>
    <message>
        <source>**Try:** drag the upright line, which changes $\theta_0$ alone. Then press S for the curve that fits best.</source>
        <translation>**试一试：**拖动竖线，这只会改变 $\theta_0$。再按 S 求出拟合最好的曲线。</translation>
    </message>
    <message>
        <source>The decision boundary</source>
        <translation>决策边界</translation>
    </message>
    <message>
        <source>From probability to prediction</source>
        <translation>从概率到预测</translation>
    </message>
    <message>
        <source>To decide, choose the likelier class: predict $y = 1$ when $h \ge 0.5$ and the other class when it is not. The sigmoid reaches that height just where the score turns positive:

$$h \ge 0.5 \;\iff\; z \ge 0$$

So the prediction needs only the sign of $z$.</source>
        <translation>要做决定，就选可能性较大的一类：当 $h \ge 0.5$ 时预测 $y = 1$，否则预测另一类。Sigmoid 函数恰好在得分由负转正处达到这个高度：

$$h \ge 0.5 \;\iff\; z \ge 0$$

因此，预测只取决于 $z$ 的符号。</translation>
    </message>
    <message>
        <source>**Try:** drag a point across the line, and see it cross the dashed lines on the right.</source>
        <translation>**试一试：**把一个点拖过直线，看它在右图中同时越过两条虚线。</translation>
    </message>
    <message>
        <source>Where the score is zero</source>
        <translation>得分为零的地方</translation>
    </message>
    <message>
        <source>The **decision boundary** is the set of inputs with $z = 0$. For $\theta = ({-3}, 1, 1)$ it is a straight line:

$$x_1 + x_2 = 3$$

It belongs to $\theta$, not to the points, which serve only to choose $\theta$.</source>
        <translation>**决策边界**是所有满足 $z = 0$ 的输入构成的集合。当 $\theta = ({-3}, 1, 1)$ 时，它是一条直线：

$$x_1 + x_2 = 3$$

边界由 $\theta$ 决定，而不是由样本点决定；样本点只用来选择 $\theta$。</translation>
    </message>
    <message>
        <source>**Try:** click to add points: the line stays. Then drag the line, and read the new weights above it.</source>
        <translation>**试一试：**点击添加几个点，直线不会动。再拖动直线，读出上方新的权重。</translation>
    </message>
    <message>
        <source>Surer with distance</source>
        <translation>离得越远越有把握</translation>
    </message>
    <message>
        <source>Every other probability has a line of its own, parallel to the boundary. For $h = 0.9$ the score must be $z = 2.1972$, which gives

$$x_1 + x_2 = 5.1972$$

The further from the boundary, the surer the model.</source>
        <translation>其他每个概率值也各有一条等概率线，都与决策边界平行。要使 $h = 0.9$，得分必须是 $z = 2.1972$，于是得到

$$x_1 + x_2 = 5.1972$$

离边界越远，模型越有把握。</translation>
    </message>
    <message>
        <source>**Try:** press S to fit these points. Do the contours close up or spread out?</source>
        <translation>**试一试：**按 S 拟合这些点。等概率线变密了还是变疏了？</translation>
    </message>
    <message>
        <source>A weight of zero</source>
        <translation>权重为零</translation>
    </message>
    <message>
        <source>With $\theta = ({-3}, 1, 0)$ the model ignores $x_2$, and the boundary stands upright:

$$x_1 = 3$$

The weights $(\theta_1, \theta_2)$ point straight across the boundary, to the positive side. The intercept $\theta_0$ slides it without turning it.</source>
        <translation>当 $\theta = ({-3}, 1, 0)$ 时，模型不再理会 $x_2$，决策边界竖了起来：

$$x_1 = 3$$

权重向量 $(\theta_1, \theta_2)$ 垂直于边界，指向正类一侧。截距 $\theta_0$ 只让边界平移，不让它旋转。</translation>
    </message>
    <message>
        <source>**Try:** press Space, and watch the line turn back towards the dashed one.</source>
        <translation>**试一试：**按空格键，看直线转回虚线附近。</translation>
    </message>
    <message>
        <source>Curved boundaries</source>
        <translation>非线性决策边界</translation>
    </message>
    <message>
        <source>No line will do</source>
        <translation>直线无能为力</translation>
    </message>
    <message>
        <source>Here one class surrounds the other. The fitted straight boundary gets only 56% of the points right, little better than tossing a coin. More training cannot help, since the shape that we need is not on offer.</source>
        <translation>这里一类样本把另一类围在中间。拟合出的直线边界只判对 56% 的点，比抛硬币好不了多少。继续训练也没有用，因为模型根本画不出所需的形状。</translation>
    </message>
    <message>
        <source>**Try:** drag and turn the line. Can you get rid of the rings?</source>
        <translation>**试一试：**拖动并旋转直线。你能消掉那些圆圈吗？</translation>
    </message>
    <message>
        <source>Add the squares</source>
        <translation>加入平方项</translation>
    </message>
    <message>
        <source>Keep the model, and give it more **features**:

$$x = (1, x_1, x_2, x_1^2, x_2^2)$$

With $\theta = ({-1}, 0, 0, 1, 1)$, the score is zero on the unit circle:

$$x_1^2 + x_2^2 = 1$$</source>
        <translation>模型不变，只是给它更多的**特征**：

$$x = (1, x_1, x_2, x_1^2, x_2^2)$$

当 $\theta = ({-1}, 0, 0, 1, 1)$ 时，得分恰好在单位圆上为零：

$$x_1^2 + x_2^2 = 1$$</translation>
    </message>
    <message>
        <source>**Try:** press F9, open Set the weights, and slide the weight of $x_2^2$ down through zero.</source>
        <translation>**试一试：**按 F9，展开“设置权重”，把 $x_2^2$ 的权重调低，直到变为负数。</translation>
    </message>
    <message>
        <source>Learn the circle</source>
        <translation>学出这个圆</translation>
    </message>
    <message>
        <source>The boundary is curved in the inputs, but $z$ is still linear in $\theta$, so training works just as before. From a straight start it finds the circle by itself, and gets 96% right. On the right, the classes part along the same old sigmoid.</source>
        <translation>决策边界对输入而言是弯的，但 $z$ 对 $\theta$ 仍是线性的，所以训练方法完全不变。它从一条直线出发，自己找到了这个圆，判对了 96%。右图中，两类样本沿着同一条 Sigmoid 曲线分开。</translation>
    </message>
    <message>
        <source>**Try:** press Home, then → again and again, to see the line bend.</source>
        <translation>**试一试：**按 Home，再反复按 →，看直线怎样变弯。</translation>
    </message>
    <message>
        <source>Higher powers</source>
        <translation>更高的次数</translation>
    </message>
    <message>
        <source>Products and higher powers give richer shapes. All the terms up to degree 3 make 10 features, enough to wind between these moons. Such freedom has a price, which the next lecture will count.</source>
        <translation>乘积项和高次项能画出更丰富的形状。次数不超过 3 的项共有 10 个特征，足以在这两个月牙之间绕行。这种自由是有代价的，下一讲再来算这笔账。</translation>
    </message>
    <message>
        <source>**Try:** press F9, choose other Features, and press S after each choice.</source>
        <translation>**试一试：**按 F9，选择其他“特征”，每选一次按一下 S。</translation>
    </message>
    <message>
        <source>Squared error is not convex</source>
        <translation>平方误差是非凸的</translation>
    </message>
    <message>
        <source>Borrow a cost</source>
        <translation>借用一个代价函数</translation>
    </message>
    <message>
        <source>To choose $\theta$ we need a **cost**, a number that says how badly it fits. Linear regression would suggest squared error:

$$J(\theta) = \frac{1}{2m} \sum (h - y)^2$$

We test it on these $m = 10$ points, whose outermost pair goes against the trend.</source>
        <translation>要选择 $\theta$，就需要一个**代价函数**，用一个数表示拟合得有多差。线性回归的做法是用平方误差：

$$J(\theta) = \frac{1}{2m} \sum (h - y)^2$$

我们用这 $m = 10$ 个点来检验它，其中最外侧的一对点与总体趋势相反。</translation>
    </message>
    <message>
        <source>**Try:** drag the upright line, and watch J at the foot of the window.</source>
        <translation>**试一试：**拖动竖线，观察窗口底部的 J。</translation>
    </message>
    <message>
        <source>Caught in a hollow</source>
        <translation>陷入局部极小值</translation>
    </message>
    <message>
        <source>The map shows $J$ for every $\theta$, more strongly coloured where it is lower. Walking downhill from here ends at $\theta = (0, 1.211)$, with $J = 0.1496$. Every small move from there goes up, yet the star lies lower: this is only a **local minimum**.</source>
        <translation>地形图画出了每个 $\theta$ 对应的 $J$，颜色越浓代价越低。从这里一路下坡，会停在 $\theta = (0, 1.211)$，此时 $J = 0.1496$。在那里无论朝哪边挪一小步都是上坡，可星号处却更低：这只是一个**局部极小值**。</translation>
    </message>
    <message>
        <source>**Try:** click elsewhere on the map to start from there.</source>
        <translation>**试一试：**点击地形图的其他位置，从那里出发。</translation>
    </message>
    <message>
        <source>Another start, another answer</source>
        <translation>起点不同，答案不同</translation>
    </message>
    <message>
        <source>From this start the same walk ends at $\theta = (0, {-0.082})$, with the lower cost $J = 0.1229$. The dashed run never found it. With the sigmoid inside, squared error is **not convex**, so the answer depends on where we begin.</source>
        <translation>换这个起点，同样的走法会停在 $\theta = (0, {-0.082})$，代价更低：$J = 0.1229$。虚线那次训练始终没有找到它。套上 Sigmoid 函数之后，平方误差是**非凸**的，所以答案取决于起点。</translation>
    </message>
    <message>
        <source>**Try:** click on the map to find the ridge between the hollows.</source>
        <translation>**试一试：**在地形图上点击，找出两个洼地之间的山脊。</translation>
    </message>
    <message>
        <source>A cost with one valley</source>
        <translation>只有一个谷底的代价</translation>
    </message>
    <message>
        <source>Both walks set out from the same weights, on the same points. Squared error, on the left, is caught again. **Cross-entropy**, on the right, is convex and has no false hollow to be caught in: we build it next.</source>
        <translation>两次下坡用的是同一组点、同一个起点。左边的平方误差又被困住了。右边的**交叉熵**是凸函数，没有会困住它的假谷底：下面就来构造它。</translation>
    </message>
    <message>
        <source>**Try:** click anywhere on either map. Can you trap the walk on the right?</source>
        <translation>**试一试：**在任意一张地形图上点击。你能困住右边的那一次吗？</translation>
    </message>
    <message>
        <source>The cost of one example</source>
        <translation>单个样本的代价</translation>
    </message>
    <message>
        <source>When the label is positive</source>
        <translation>当标签为正类</translation>
    </message>
    <message>
        <source>If $y = 1$, we want $h$ to be high, so we charge

$$\mathrm{cost} = {-\log} h$$

This student passed and was given $h = 0.7$, which costs 0.357. A sure, right answer would cost nothing.</source>
        <translation>若 $y = 1$，我们希望 $h$ 尽量大，于是规定

$$\mathrm{cost} = {-\log} h$$

这名学生及格了，模型给出 $h = 0.7$，代价为 0.357。既肯定又正确的回答，代价为零。</translation>
    </message>
    <message>
        <source>**Try:** hold Shift+→ to give the student more hours, and watch the cost fade away.</source>
        <translation>**试一试：**按住 Shift+→ 增加这名学生的学习时长，看代价逐渐消失。</translation>
    </message>
    <message>
        <source>When the label is negative</source>
        <translation>当标签为负类</translation>
    </message>
    <message>
        <source>If $y = 0$, the curve is the mirror image:

$$\mathrm{cost} = {-\log}(1 - h)$$

This student failed despite $h = 0.802$, which costs 1.62. Either way, we pay minus the log of the probability given to what really happened.</source>
        <translation>若 $y = 0$，曲线正好左右对称：

$$\mathrm{cost} = {-\log}(1 - h)$$

模型给出 $h = 0.802$，这名学生却没有及格，代价为 1.62。两种情形下，代价都是模型赋予真实结果的概率的负对数。</translation>
    </message>
    <message>
        <source>**Try:** press the comma and full stop keys to compare the students.</source>
        <translation>**试一试：**按逗号键和句点键，比较各个学生。</translation>
    </message>
    <message>
        <source>Sure, and wrong</source>
        <translation>肯定，却错了</translation>
    </message>
    <message>
        <source>Had that student failed after 8.6 hours, the model would have said $h = 0.99$, and paid 4.61. As a wrong answer grows surer, its cost grows **without bound**. Squared error would never charge more than 0.5.</source>
        <translation>假如这名学生学了 8.6 小时仍不及格，模型会给出 $h = 0.99$，代价高达 4.61。错误的回答越肯定，代价就越大，而且**没有上界**。换成平方误差，代价永远不会超过 0.5。</translation>
    </message>
    <message>
        <source>**Try:** drag that student to the left, and watch the cost slide down its curve.</source>
        <translation>**试一试：**把这名学生向左拖，看代价沿曲线滑下来。</translation>
    </message>
    <message>
        <source>Both cases in one line</source>
        <translation>把两种情形写成一行</translation>
    </message>
    <message>
        <source>The label can switch off the term that does not apply:

$$-y \log h - (1 - y) \log(1 - h)$$

This is the **cross-entropy** of one example.

```python
h = g(X @ theta)
cost = -y * np.log(h)
cost -= (1 - y) * np.log(1 - h)
```</source>
        <translation>标签本身就能消去用不着的那一项：

$$-y \log h - (1 - y) \log(1 - h)$$

这就是单个样本的**交叉熵**。

```python
h = g(X @ theta)
cost = -y * np.log(h)
cost -= (1 - y) * np.log(1 - h)
```</translation>
    </message>
    <message>
        <source>**Try:** drag the upright line. Some costs fall as others rise.</source>
        <translation>**试一试：**拖动竖线。有的代价下降，有的代价上升。</translation>
    </message>
    <message>
        <source>J and gradient descent</source>
        <translation>代价函数与梯度下降</translation>
    </message>
    <message>
        <source>The cost of the whole set</source>
        <translation>整个训练集的代价</translation>
    </message>
    <message>
        <source>The **cost function** is the mean over the $m$ examples:

$$J(\theta) = \frac{1}{m} \sum \mathrm{cost}(h, y)$$

At $\theta = 0$ every $h = 0.5$, so on any data $J = \log 2 = 0.6931$.

```python
J = cost.mean()
```</source>
        <translation>**代价函数**是 $m$ 个样本的代价的平均值：

$$J(\theta) = \frac{1}{m} \sum \mathrm{cost}(h, y)$$

当 $\theta = 0$ 时，每个样本都有 $h = 0.5$，所以无论数据如何，都有 $J = \log 2 = 0.6931$。

```python
J = cost.mean()
```</translation>
    </message>
    <message>
        <source>**Try:** press → a few times, and watch J fall.</source>
        <translation>**试一试：**按几次 →，看 J 下降。</translation>
    </message>
    <message>
        <source>A single bowl</source>
        <translation>只有一个碗底</translation>
    </message>
    <message>
        <source>This $J$ is **convex**: any local minimum is the lowest there is. So we can simply walk downhill until the ground is level. To know which way is down, we need the derivatives of $J$.</source>
        <translation>这个 $J$ 是**凸函数**：局部极小值就是全局最小值。所以只要一路下坡，走到地势变平即可。要知道哪个方向是下坡，就需要 $J$ 的导数。</translation>
    </message>
    <message>
        <source>**Try:** click anywhere on the map. Every walk ends at the star.</source>
        <translation>**试一试：**在地形图上任意点击。每一次都会走到星号处。</translation>
    </message>
    <message>
        <source>The slope of one cost</source>
        <translation>单个代价的导数</translation>
    </message>
    <message>
        <source>Start from one example's cost:

$$-y \log h - (1 - y) \log(1 - h)$$

The sigmoid's derivative is $h(1 - h)$, which cancels the denominators that the logs bring. Only the error is left:

$$\frac{\partial\,\mathrm{cost}}{\partial z} = h - y$$</source>
        <translation>从单个样本的代价出发：

$$-y \log h - (1 - y) \log(1 - h)$$

Sigmoid 函数的导数是 $h(1 - h)$，恰好约去对数求导产生的分母。最后只剩下误差：

$$\frac{\partial\,\mathrm{cost}}{\partial z} = h - y$$</translation>
    </message>
    <message>
        <source>**Try:** click each point in turn. Should its score go up or down?</source>
        <translation>**试一试：**依次点击各个点。它的得分应该增大还是减小？</translation>
    </message>
    <message>
        <source>The gradient</source>
        <translation>梯度</translation>
    </message>
    <message>
        <source>$$\frac{\partial\,\mathrm{cost}}{\partial z} = h - y$$

The score changes with $\theta_j$ at the rate $x_j$, so multiply by that, and take the mean:

$$\frac{\partial J}{\partial \theta_j} = \frac{1}{m} \sum (h - y)\,x_j$$

The **gradient** here is $({-0.1}, {-0.4})$ and points uphill; the arrow shows the way downhill.</source>
        <translation>$$\frac{\partial\,\mathrm{cost}}{\partial z} = h - y$$

得分随 $\theta_j$ 的变化率是 $x_j$，乘上它，再取平均：

$$\frac{\partial J}{\partial \theta_j} = \frac{1}{m} \sum (h - y)\,x_j$$

这里的**梯度**是 $({-0.1}, {-0.4})$，指向上坡方向；箭头则指向下坡。</translation>
    </message>
    <message>
        <source>**Try:** drag a point, and see the arrow turn.</source>
        <translation>**试一试：**拖动一个点，看箭头如何转向。</translation>
    </message>
    <message>
        <source>The update</source>
        <translation>更新规则</translation>
    </message>
    <message>
        <source>$$\frac{\partial J}{\partial \theta_j} = \frac{1}{m} \sum (h - y)\,x_j$$

Step against the gradient, in every $\theta_j$ **at once**. With the learning rate $\alpha = 0.5$, that leads to $\theta = (0.05, 0.2)$.

```python
h = g(X @ theta)
grad = X.T @ (h - y) / len(y)
theta = theta - alpha * grad
```</source>
        <translation>$$\frac{\partial J}{\partial \theta_j} = \frac{1}{m} \sum (h - y)\,x_j$$

沿梯度的反方向走一步，所有 $\theta_j$ **同时**更新。取学习率 $\alpha = 0.5$，就得到 $\theta = (0.05, 0.2)$。

```python
h = g(X @ theta)
grad = X.T @ (h - y) / len(y)
theta = theta - alpha * grad
```</translation>
    </message>
    <message>
        <source>**Try:** press → for the next step, and check it with a calculator.</source>
        <translation>**试一试：**按 → 进入下一步，并用计算器验算。</translation>
    </message>
    <message>
        <source>Repeat</source>
        <translation>反复迭代</translation>
    </message>
    <message>
        <source>**Gradient descent** is that step, over and over:

$$\theta_j := \theta_j - \alpha\,\frac{1}{m} \sum (h - y)\,x_j$$

It is linear regression's rule to the letter, except that $h$ is now $g(\theta^T x)$ in place of the bare score. The steps shrink as the ground levels out, and the cost settles at $J = 0.4844$.</source>
        <translation>**梯度下降**就是不断重复这一步：

$$\theta_j := \theta_j - \alpha\,\frac{1}{m} \sum (h - y)\,x_j$$

它与线性回归的更新规则形式完全相同，只是 $h$ 不再是得分本身，而是 $g(\theta^T x)$。地势越平，步子越小，代价最终稳定在 $J = 0.4844$。</translation>
    </message>
    <message>
        <source>**Try:** click to add a point, then press Space. Descent goes on from where it is.</source>
        <translation>**试一试：**点击添加一个点，再按空格键。梯度下降会从当前位置继续。</translation>
    </message>
    <message>
        <source>The learning rate</source>
        <translation>学习率</translation>
    </message>
    <message>
        <source>Too small</source>
        <translation>太小</translation>
    </message>
    <message>
        <source>The gradient gives the direction, and the **learning rate** sets the stride. With $\alpha = 0.05$ every step helps, but only a little. After 40 steps the cost is still $J = 1.11$, where the star has 0.48.</source>
        <translation>梯度决定方向，**学习率**决定步长。取 $\alpha = 0.05$，每一步都有改进，但改进很小。40 步之后代价仍有 $J = 1.11$，而星号处只有 0.48。</translation>
    </message>
    <message>
        <source>**Try:** press Space to go on, and ] to hurry. How many steps does it need?</source>
        <translation>**试一试：**按空格键继续，按 ] 加快播放。一共需要多少步？</translation>
    </message>
    <message>
        <source>About right</source>
        <translation>恰到好处</translation>
    </message>
    <message>
        <source>With $\alpha = 1$, the same 40 steps reach the bottom, at $J = 0.48$. The slow run is dashed. A healthy cost curve looks like this: it falls at every step, steeply at first, and then goes flat.</source>
        <translation>取 $\alpha = 1$，同样的 40 步就到达了谷底，$J = 0.48$。虚线是刚才较慢的那次训练。正常的代价曲线就是这样：每一步都下降，先陡后平。</translation>
    </message>
    <message>
        <source>**Try:** drag along the cost curve to replay the walk.</source>
        <translation>**试一试：**沿代价曲线拖动，回放整个过程。</translation>
    </message>
    <message>
        <source>Too large</source>
        <translation>太大</translation>
    </message>
    <message>
        <source>With $\alpha = 12$, the steps leap over the valley and land on the far side. The cost rises and falls, and never settles. When $J$ **oscillates**, lower the rate.</source>
        <translation>取 $\alpha = 12$，一步就会跨过山谷，落到对面的坡上。代价忽高忽低，始终稳定不下来。一旦 $J$ 出现**振荡**，就应减小学习率。</translation>
    </message>
    <message>
        <source>**Try:** click Lower α below the plots.</source>
        <translation>**试一试：**点击图下方的“减小 α”。</translation>
    </message>
    <message>
        <source>No rate suits raw inputs</source>
        <translation>原始输入下，学习率两难</translation>
    </message>
    <message>
        <source>These marks lie between 30 and 100, so $J$ is far steeper along their weights than along the intercept. A rate of 0.001 already oscillates, while $\alpha = 0.0005$ crawls: after 300 steps, $J = 0.64$. A flat curve does not prove that descent has arrived.</source>
        <translation>这些成绩在 30 到 100 之间，所以 $J$ 沿它们的权重方向远比沿截距方向陡峭。学习率取 0.001 就会振荡，取 $\alpha = 0.0005$ 又慢得像爬：300 步之后，$J = 0.64$。曲线平了，并不说明已经收敛。</translation>
    </message>
    <message>
        <source>**Try:** press S to see how far away the optimum is.</source>
        <translation>**试一试：**按 S，看看最优解还有多远。</translation>
    </message>
    <message>
        <source>Scale the features</source>
        <translation>特征缩放</translation>
    </message>
    <message>
        <source>Centre each feature and divide it by its spread, and the valley becomes much rounder. Now $\alpha = 1$ is safe, and the same 300 steps reach the optimum, $J = 0.29$. **Scaling** changes the path, and never the best boundary.</source>
        <translation>把每个特征减去均值，再除以标准差，山谷就圆得多了。这时取 $\alpha = 1$ 也很稳定，同样的 300 步就到达最优解，$J = 0.29$。**特征缩放**改变的是路径，而不是最优的决策边界。</translation>
    </message>
    <message>
        <source>**Try:** press S. The boundary has nowhere left to go.</source>
        <translation>**试一试：**按 S。决策边界已经无处可去了。</translation>
    </message>
    <message>
        <source>Odds and log-odds</source>
        <translation>几率与对数几率</translation>
    </message>
    <message>
        <source>Odds</source>
        <translation>几率</translation>
    </message>
    <message>
        <source>The **odds** set the chance of passing against the chance of failing:

$$\mathrm{odds} = \frac{h}{1 - h}$$

This student has $h = 0.7$, so the odds are 7 to 3, or 2.333. Odds have a floor, but no ceiling.</source>
        <translation>**几率**是及格的概率与不及格的概率之比：

$$\mathrm{odds} = \frac{h}{1 - h}$$

这名学生的 $h = 0.7$，所以几率是 7 比 3，即 2.333。几率有下界，却没有上界。</translation>
    </message>
    <message>
        <source>**Try:** drag the student to where the odds are even.</source>
        <translation>**试一试：**拖动这名学生，找到几率正好对半的位置。</translation>
    </message>
    <message>
        <source>The log-odds are a line</source>
        <translation>对数几率是一条直线</translation>
    </message>
    <message>
        <source>Put $h = g(z)$ into the odds, and they reduce to $e^z$. So the score is the **log-odds**, and the model is linear in them:

$$\log \frac{h}{1 - h} = z = w^T x + b$$

Here $b$ is the intercept and $w$ the other weights; statisticians write $\beta^T x$.</source>
        <translation>把 $h = g(z)$ 代入几率，化简得 $e^z$。可见得分就是**对数几率**，模型对它是线性的：

$$\log \frac{h}{1 - h} = z = w^T x + b$$

这里 $b$ 是截距，$w$ 是其余权重；统计学中常写作 $\beta^T x$。</translation>
    </message>
    <message>
        <source>**Try:** drag the upright line, and see the curve and the line move together.</source>
        <translation>**试一试：**拖动竖线，看曲线和直线一起移动。</translation>
    </message>
    <message>
        <source>One more hour</source>
        <translation>多学一小时</translation>
    </message>
    <message>
        <source>One more unit of $x_j$ adds $w_j$ to the log-odds, so it multiplies the odds by $e^{w_j}$, the **odds ratio**. Here $w_1 = 1$: every extra hour multiplies the odds by 2.718. The probability has no such rule, and gains most in the middle.</source>
        <translation>$x_j$ 每增加一个单位，对数几率就增加 $w_j$，几率便乘以 $e^{w_j}$，称为**几率比**。这里 $w_1 = 1$：每多学一小时，几率就乘以 2.718。概率没有这样的规律，它在中段增长最快。</translation>
    </message>
    <message>
        <source>**Try:** hold Shift+→. The odds keep growing while h levels off.</source>
        <translation>**试一试：**按住 Shift+→。几率不断增大，h 却趋于平缓。</translation>
    </message>
    <message>
        <source>Reading real weights</source>
        <translation>解读真实数据的权重</translation>
    </message>
    <message>
        <source>This model is fitted to all 569 tumours. At a fixed texture, one more unit of radius multiplies the odds of malignancy by 2.88; at a fixed radius, one more of texture multiplies them by 1.24. These are associations, and their size depends on the units.</source>
        <translation>这个模型用全部 569 个肿瘤拟合而成。纹理不变时，半径每增加一个单位，恶性的几率就乘以 2.88；半径不变时，纹理每增加一个单位，几率乘以 1.24。这些只是相关关系，其大小还取决于单位。</translation>
    </message>
    <message>
        <source>**Try:** press W to switch between $w, b$ and $\theta$. The numbers stay.</source>
        <translation>**试一试：**按 W 在 $w, b$ 与 $\theta$ 两种记法之间切换。数值不变。</translation>
    </message>
    <message>
        <source>Maximum likelihood</source>
        <translation>极大似然估计</translation>
    </message>
    <message>
        <source>How likely is one label?</source>
        <translation>一个标签有多可能？</translation>
    </message>
    <message>
        <source>Take any $\theta$, such as this poor guess. It gives a pass the probability $h$ and a fail $1 - h$, or in one formula

$$P(y \mid x) = h^y (1 - h)^{1 - y}$$

Each bar is that probability for one student's actual result.</source>
        <translation>任取一个 $\theta$，比如这个不太好的猜测。它给及格的概率是 $h$，给不及格的概率是 $1 - h$，合写成一个式子：

$$P(y \mid x) = h^y (1 - h)^{1 - y}$$

每根柱子就是一名学生实际结果的概率。</translation>
    </message>
    <message>
        <source>**Try:** point at a student to find the bar. Who surprises the model most?</source>
        <translation>**试一试：**把鼠标移到学生上，找到对应的柱子。谁最出乎模型的意料？</translation>
    </message>
    <message>
        <source>The likelihood</source>
        <translation>似然函数</translation>
    </message>
    <message>
        <source>$$P(y \mid x) = h^y (1 - h)^{1 - y}$$

The students are independent, so the probability of the whole sample is the product of the bars:

$$L(\theta) = \prod h^y (1 - h)^{1 - y}$$

**Maximum likelihood** chooses the $\theta$ that makes this largest (for continuous data, densities take the place of probabilities).</source>
        <translation>$$P(y \mid x) = h^y (1 - h)^{1 - y}$$

学生之间相互独立，所以整个样本的概率是所有柱子的乘积：

$$L(\theta) = \prod h^y (1 - h)^{1 - y}$$

**极大似然估计**就是选取使它最大的 $\theta$（对连续型数据，用概率密度代替概率）。</translation>
    </message>
    <message>
        <source>**Try:** drag the upright line, and make L as large as you can.</source>
        <translation>**试一试：**拖动竖线，让 L 尽量大。</translation>
    </message>
    <message>
        <source>Take the log</source>
        <translation>取对数</translation>
    </message>
    <message>
        <source>$$L(\theta) = \prod h^y (1 - h)^{1 - y}$$

Even 12 factors bring this down to 0.0007. The log turns the product into a sum, and keeps its peak in the same place:

$$\log L = \sum [y \log h + (1 - y) \log(1 - h)]$$</source>
        <translation>$$L(\theta) = \prod h^y (1 - h)^{1 - y}$$

仅仅 12 个因子，就让它小到 0.0007。取对数把连乘变成求和，而最大值点的位置不变：

$$\log L = \sum [y \log h + (1 - y) \log(1 - h)]$$</translation>
    </message>
    <message>
        <source>**Try:** click to add students. L collapses, while its log stays manageable.</source>
        <translation>**试一试：**点击添加学生。L 迅速趋近于零，它的对数却依然好算。</translation>
    </message>
    <message>
        <source>In terms of the score</source>
        <translation>用得分来表示</translation>
    </message>
    <message>
        <source>$$\log L = \sum [y \log h + (1 - y) \log(1 - h)]$$

Gather the terms in $y$, and the log-odds appear, which are $z$. What remains is $\log(1 - h) = {-\log}(1 + e^z)$, so

$$\log L = \sum [y z - \log(1 + e^z)]$$</source>
        <translation>$$\log L = \sum [y \log h + (1 - y) \log(1 - h)]$$

合并含 $y$ 的项，就出现了对数几率，也就是 $z$。剩下的一项是 $\log(1 - h) = {-\log}(1 + e^z)$，所以

$$\log L = \sum [y z - \log(1 + e^z)]$$</translation>
    </message>
    <message>
        <source>**Try:** press → a few times. The line tilts, and log L climbs.</source>
        <translation>**试一试：**按几次 →。直线逐渐倾斜，log L 随之上升。</translation>
    </message>
    <message>
        <source>The cost we already know</source>
        <translation>正是熟悉的代价函数</translation>
    </message>
    <message>
        <source>$$\log L = \sum [y \log h + (1 - y) \log(1 - h)]$$

Change the sign and divide by $m$, and this is the cross-entropy:

$$J = {-\frac{1}{m}} \log L$$

So the likeliest $\theta$ is the one with the least cost. As descent lowers $J$ to 0.409, it raises $L$ to 0.0074.</source>
        <translation>$$\log L = \sum [y \log h + (1 - y) \log(1 - h)]$$

变号，再除以 $m$，恰好就是交叉熵：

$$J = {-\frac{1}{m}} \log L$$

所以似然最大的 $\theta$ 就是代价最小的那一个。梯度下降把 $J$ 降到 0.409，同时也把 $L$ 升到 0.0074。</translation>
    </message>
    <message>
        <source>**Try:** drag the upright line either way. L can only fall.</source>
        <translation>**试一试：**向任意一侧拖动竖线。L 只会变小。</translation>
    </message>
    <message>
        <source>What the model offers</source>
        <translation>模型的优点</translation>
    </message>
    <message>
        <source>No assumption about the inputs</source>
        <translation>不对输入的分布做假设</translation>
    </message>
    <message>
        <source>Logistic regression models $y$ given $x$, and assumes no distribution for $x$ itself. These inputs lie on a spiral, with labels drawn at random from $\theta = (0, 3, 2)$, the dashed line. The fit all but hides it, at $\theta = (0.01, 3.08, 2.11)$.</source>
        <translation>逻辑回归只对给定 $x$ 时的 $y$ 建模，不假设 $x$ 本身服从什么分布。这些输入排成一条螺线，标签按 $\theta = (0, 3, 2)$（虚线）随机生成。拟合出的直线几乎与它重合：$\theta = (0.01, 3.08, 2.11)$。</translation>
    </message>
    <message>
        <source>**Try:** press E and rub out an arm of the spiral, then A to put the eraser down.</source>
        <translation>**试一试：**按 E 擦掉螺线的一段，再按 A 收起橡皮。</translation>
    </message>
    <message>
        <source>Probabilities that can be read</source>
        <translation>可以解读的概率</translation>
    </message>
    <message>
        <source>The answer is a probability, not just a verdict, and it can be checked. Of the 44 tumours between the contours 0.7 and 0.9, 80% really are malignant. A doctor can weigh such a number against the price of each mistake.</source>
        <translation>模型给出的不只是一个结论，而是可以检验的概率。在 0.7 和 0.9 两条等概率线之间有 44 个肿瘤，其中 80% 确实是恶性的。医生可以结合每种错误的后果来权衡这个数。</translation>
    </message>
    <message>
        <source>**Try:** move the mouse across the boundary, and read the probability.</source>
        <translation>**试一试：**让鼠标穿过决策边界，读出沿途的概率。</translation>
    </message>
    <message>
        <source>The cost is convex</source>
        <translation>凸的是代价函数</translation>
    </message>
    <message>
        <source>The sigmoid is not convex: it bends up, and then down. It is $J$ that is smooth and convex in $\theta$, since its second derivatives

$$H = \frac{1}{m} \sum h(1 - h)\,x x^T$$

give no direction a negative curvature.</source>
        <translation>Sigmoid 函数并不是凸函数：它先向上弯，再向下弯。关于 $\theta$ 光滑且凸的是 $J$，因为它的二阶导数矩阵

$$H = \frac{1}{m} \sum h(1 - h)\,x x^T$$

在任何方向上的曲率都不为负。</translation>
    </message>
    <message>
        <source>**Try:** click on the map. Wherever descent starts, it ends at the star.</source>
        <translation>**试一试：**在地形图上点击。无论从哪里出发，都会停在星号处。</translation>
    </message>
    <message>
        <source>Newton's method</source>
        <translation>牛顿法</translation>
    </message>
    <message>
        <source>**Newton's method** uses that curvature to jump to the bottom of the bowl that fits $J$ locally:

$$\theta := \theta - H^{-1} \nabla J$$

It needs no learning rate, and converges here in 7 steps, at $J = 0.2558$. Gradient descent, dashed, is still at 0.2823 after 20.</source>
        <translation>**牛顿法**利用曲率，直接跳到在局部拟合 $J$ 的抛物面的最低点：

$$\theta := \theta - H^{-1} \nabla J$$

它不需要学习率，在这里 7 步就收敛到 $J = 0.2558$。虚线是梯度下降，20 步之后还停在 0.2823。</translation>
    </message>
    <message>
        <source>**Try:** press Home, then → for one step at a time.</source>
        <translation>**试一试：**按 Home，再按 → 逐步查看。</translation>
    </message>
    <message>
        <source>Cheap steps for big data</source>
        <translation>用小批量应对大数据</translation>
    </message>
    <message>
        <source>Since the cost is a mean, a few examples give an estimate of its gradient. Each of these **mini-batch** steps reads only the 8 tumours that light up, not all 569. The cost jitters, but soon comes close to the minimum.</source>
        <translation>代价是一个平均值，所以用少量样本就能估计它的梯度。这里每一步**小批量**梯度下降只读取高亮的 8 个肿瘤，而不是全部 569 个。代价有些抖动，但很快就接近最小值。</translation>
    </message>
    <message>
        <source>**Try:** press F9, open Optimiser and cost, choose another optimiser, and press Home and Space.</source>
        <translation>**试一试：**按 F9，展开“优化器与代价函数”，换一种优化器，再按 Home 和空格键。</translation>
    </message>
    <message>
        <source>Softmax</source>
        <translation>Softmax 回归</translation>
    </message>
    <message>
        <source>A score for each class</source>
        <translation>每个类别一个得分</translation>
    </message>
    <message>
        <source>With $K = 3$ classes, each class $k$ gets its own weights, a column of this table, and its own score:

$$z_k = \theta_k^T x$$

The highest score wins. The boundaries are where the leaders tie, so they are still straight.</source>
        <translation>有 $K = 3$ 个类别时，每个类别 $k$ 都有自己的权重（表中的一列）和自己的得分：

$$z_k = \theta_k^T x$$

得分最高的类别胜出。决策边界是最高分并列的地方，所以仍是直的。</translation>
    </message>
    <message>
        <source>**Try:** press Space to fit the weights, and watch the boundaries move.</source>
        <translation>**试一试：**按空格键拟合权重，看决策边界如何移动。</translation>
    </message>
    <message>
        <source>From scores to probabilities</source>
        <translation>从得分到概率</translation>
    </message>
    <message>
        <source>**Softmax** makes the scores positive with exp, then divides by their total:

$$P(y = k \mid x) = \frac{\exp(\theta_k^T x)}{\sum_j \exp(\theta_j^T x)}$$

The chosen point scores $(0, 1, 2)$, which become $(0.090, 0.245, 0.665)$.</source>
        <translation>**Softmax** 先用指数函数把得分变为正数，再除以它们的总和：

$$P(y = k \mid x) = \frac{\exp(\theta_k^T x)}{\sum_j \exp(\theta_j^T x)}$$

选中的点得分为 $(0, 1, 2)$，对应的概率是 $(0.090, 0.245, 0.665)$。</translation>
    </message>
    <message>
        <source>**Try:** click other points, near a boundary and far from one.</source>
        <translation>**试一试：**点击其他的点，比较靠近边界和远离边界的情形。</translation>
    </message>
    <message>
        <source>Only the gaps matter</source>
        <translation>只有差值才重要</translation>
    </message>
    <message>
        <source>The scores $(1000, 1001, 1002)$ give the very same probabilities:

$$(0.090031, 0.244728, 0.665241)$$

Their exponentials would overflow a computer's usual numbers. So programs subtract the largest score first, which changes nothing.</source>
        <translation>得分 $(1000, 1001, 1002)$ 给出的概率与刚才完全相同：

$$(0.090031, 0.244728, 0.665241)$$

但它们的指数会超出计算机浮点数的范围。所以程序总是先减去最大的得分，结果不受影响。</translation>
    </message>
    <message>
        <source>**Try:** press the full stop key to visit other points.</source>
        <translation>**试一试：**按句点键查看其他的点。</translation>
    </message>
    <message>
        <source>The same cost, the same descent</source>
        <translation>同样的代价，同样的下降</translation>
    </message>
    <message>
        <source>Each example again pays for the probability given to its true class:

$$J = {-\frac{1}{m}} \sum \log P(y \mid x)$$

Gradient descent moves all the classes' weights together. From bill and flipper length, it names the species of 96% of these 342 penguins.</source>
        <translation>每个样本的代价仍取决于模型赋予其真实类别的概率：

$$J = {-\frac{1}{m}} \sum \log P(y \mid x)$$

梯度下降同时更新所有类别的权重。只凭喙长和鳍长，它就判对了这 342 只企鹅中 96% 的种类。</translation>
    </message>
    <message>
        <source>**Try:** press N for another start, then Space.</source>
        <translation>**试一试：**按 N 换一个起点，再按空格键。</translation>
    </message>
    <message>
        <source>From softmax to the sigmoid</source>
        <translation>从 Softmax 到 Sigmoid</translation>
    </message>
    <message>
        <source>Weights to spare</source>
        <translation>冗余的参数</translation>
    </message>
    <message>
        <source>Take the same vector $\psi$ from every class's weights. Top and bottom gain the same factor, so softmax is unchanged:

$$P(k) = \frac{\exp((\theta_k - \psi)^T x)}{\sum_j \exp((\theta_j - \psi)^T x)}$$

Without a penalty, endlessly many $\theta$ are the same model: the weights are **redundant**.</source>
        <translation>从每个类别的权重中减去同一个向量 $\psi$。分子分母乘上了同一个因子，所以 Softmax 的结果不变：

$$P(k) = \frac{\exp((\theta_k - \psi)^T x)}{\sum_j \exp((\theta_j - \psi)^T x)}$$

没有惩罚项时，无穷多个 $\theta$ 表示同一个模型：参数是**冗余**的。</translation>
    </message>
    <message>
        <source>**Try:** drag the ψ slider. The scores move; the probabilities and boundaries do not.</source>
        <translation>**试一试：**拖动 ψ 滑块。得分在变，概率和决策边界却不变。</translation>
    </message>
    <message>
        <source>A reference class</source>
        <translation>参照类</translation>
    </message>
    <message>
        <source>$$P(k) = \frac{\exp((\theta_k - \psi)^T x)}{\sum_j \exp((\theta_j - \psi)^T x)}$$

Choose $\psi = \theta_K$, and the last class's weights become zero. It is now the **reference class**, and the other scores are log-odds against it:

$$P(K) = \frac{1}{1 + \sum_{j &lt; K} \exp(\theta_j^T x)}$$</source>
        <translation>$$P(k) = \frac{\exp((\theta_k - \psi)^T x)}{\sum_j \exp((\theta_j - \psi)^T x)}$$

取 $\psi = \theta_K$，最后一类的权重就变成了零。它成为**参照类**，其余各类的得分就是相对于它的对数几率：

$$P(K) = \frac{1}{1 + \sum_{j &lt; K} \exp(\theta_j^T x)}$$</translation>
    </message>
    <message>
        <source>**Try:** choose another reference class in the list beside ψ.</source>
        <translation>**试一试：**在 ψ 旁边的列表中另选一个参照类。</translation>
    </message>
    <message>
        <source>Two classes give the sigmoid</source>
        <translation>两个类别就得到 Sigmoid</translation>
    </message>
    <message>
        <source>$$P(K) = \frac{1}{1 + \sum_{j &lt; K} \exp(\theta_j^T x)}$$

With only the labels $y = 0$ and $y = 1$, and the latter as reference, the sum has a single term. In the original weights,

$$P(y = 1) = \frac{1}{1 + e^{-(\theta_1 - \theta_0)^T x}}$$

That is the sigmoid, with $\theta = \theta_1 - \theta_0$.</source>
        <translation>$$P(K) = \frac{1}{1 + \sum_{j &lt; K} \exp(\theta_j^T x)}$$

若只有 $y = 0$ 和 $y = 1$ 两个标签，并以后者为参照类，求和就只剩一项。用原来的权重表示，就是

$$P(y = 1) = \frac{1}{1 + e^{-(\theta_1 - \theta_0)^T x}}$$

这正是 Sigmoid 函数，其中 $\theta = \theta_1 - \theta_0$。</translation>
    </message>
    <message>
        <source>**Try:** drag ψ. The gap between the scores stays.</source>
        <translation>**试一试：**拖动 ψ。两个得分之差保持不变。</translation>
    </message>
    <message>
        <source>The same fit</source>
        <translation>同一个拟合结果</translation>
    </message>
    <message>
        <source>Here softmax is trained on those points. Its columns depend on where it started, but their difference $\theta_1 - \theta_0$ closes in on the weights of the binary model, fitted separately. With $K = 2$ classes, softmax is just logistic regression.</source>
        <translation>现在用 Softmax 回归来训练刚才的点。两列权重取决于起点，但它们的差 $\theta_1 - \theta_0$ 逐渐逼近单独拟合的二分类模型的权重。当类别数 $K = 2$ 时，Softmax 回归就是逻辑回归。</translation>
    </message>
    <message>
        <source>**Try:** press N, then Space. The columns end elsewhere, and their difference does not.</source>
        <translation>**试一试：**按 N，再按空格键。两列权重变了，它们的差却不变。</translation>
    </message>
    <message>
        <source>A penalty breaks the tie</source>
        <translation>惩罚项消除冗余</translation>
    </message>
    <message>
        <source>The next lesson adds a penalty of strength $\lambda$ on the squared weights, and that does change with $\psi$. It is least when the classes take $\pm\theta/2$ each, which halves the sum of squares. So softmax at $\lambda = 2$ matches the binary model at $\lambda = 1$.</source>
        <translation>下一课将对权重的平方加上强度为 $\lambda$ 的惩罚项，而它是会随 $\psi$ 改变的。两类各取 $\pm\theta/2$ 时惩罚最小，此时平方和恰好减半。所以 $\lambda = 2$ 的 Softmax 回归等价于 $\lambda = 1$ 的二分类模型。</translation>
    </message>
    <message>
        <source>**Try:** drag ψ. The difference stays, but J now rises.</source>
        <translation>**试一试：**拖动 ψ。两列之差不变，J 却升高了。</translation>
    </message>
    <message>
        <source>Regularisation</source>
        <translation>正则化</translation>
    </message>
    <message>
        <source>Weights that never stop</source>
        <translation>停不下来的权重</translation>
    </message>
    <message>
        <source>These points can be split without a mistake: they are **separable**. A steeper curve then always has a lower cost, so $J$ has no minimum and the weights grow for ever. From only 4 examples, the model is heading for certainty.</source>
        <translation>这些点可以毫无差错地分开，称为**线性可分**。这时曲线越陡，代价总是越低，所以 $J$ 没有最小值，权重会无限增大。仅凭 4 个样本，模型就走向了绝对的肯定。</translation>
    </message>
    <message>
        <source>**Try:** click Continue, and watch the weights above the plot.</source>
        <translation>**试一试：**点击“继续”，观察图上方的权重。</translation>
    </message>
    <message>
        <source>Charge for large weights</source>
        <translation>让大权重付出代价</translation>
    </message>
    <message>
        <source>**Regularisation** adds a penalty on every weight but the intercept:

$$J = {-\frac{1}{m}} \log L + \frac{\lambda}{2m} \sum_{j \ge 1} \theta_j^2$$

Steepness now has a price. With $\lambda = 1$, descent stops at $\theta = ({-2.396}, 0.958)$, well short of the dashed curve.</source>
        <translation>**正则化**对截距以外的每个权重加上惩罚项：

$$J = {-\frac{1}{m}} \log L + \frac{\lambda}{2m} \sum_{j \ge 1} \theta_j^2$$

曲线变陡从此有了代价。取 $\lambda = 1$，梯度下降停在 $\theta = ({-2.396}, 0.958)$，远比虚线平缓。</translation>
    </message>
    <message>
        <source>**Try:** press L for Live fit, then F9, and slide λ.</source>
        <translation>**试一试：**按 L 开启“实时拟合”，再按 F9，拖动 λ 滑块。</translation>
    </message>
    <message>
        <source>One solution out of many</source>
        <translation>从众多解中选出一个</translation>
    </message>
    <message>
        <source>In softmax, the penalty also chooses among the redundant weights. This run starts with every weight at 2, and run A started at 0; with $\lambda = 6$, their weights for $x_1$ and $x_2$ meet. The intercepts are not penalised, so they stay 2 apart.</source>
        <translation>在 Softmax 回归中，惩罚项还能从冗余的参数里选出一组。这次训练的权重都从 2 出发，训练 A 则从 0 出发；取 $\lambda = 6$，两者 $x_1$ 和 $x_2$ 的权重趋于一致。截距不受惩罚，所以始终相差 2。</translation>
    </message>
    <message>
        <source>**Try:** drag ψ, then press Space. Which rows come back?</source>
        <translation>**试一试：**拖动 ψ，再按空格键。哪几行会回到原处？</translation>
    </message>
    <message>
        <source>Penalise the intercepts too</source>
        <translation>连截距一起惩罚</translation>
    </message>
    <message>
        <source>With the intercepts penalised as well, $J$ is **strictly convex**, and both starts end at the very same weights. That switch is usually left off. A shift common to all the intercepts changes no probability, so they can simply be centred.</source>
        <translation>连截距也一起惩罚，$J$ 就是**严格凸**的，两个起点会到达完全相同的权重。这个开关通常是关着的。所有截距同加一个数不会改变任何概率，所以只需把它们中心化即可。</translation>
    </message>
    <message>
        <source>**Try:** drag ψ, then press Space. Now every row comes back.</source>
        <translation>**试一试：**拖动 ψ，再按空格键。这次每一行都会回到原处。</translation>
    </message>
    <message>
        <source>A smoother boundary</source>
        <translation>更平滑的决策边界</translation>
    </message>
    <message>
        <source>Tight bends need large weights. With features of degree 6 and no penalty, the dashed boundary twists round single points. With $\lambda = 0.3$, the same features give the solid one, which accepts a few mistakes and follows the shape of the data.</source>
        <translation>急转弯需要很大的权重。使用 6 次多项式特征而不加惩罚时，虚线边界绕着个别的点扭来扭去。取 $\lambda = 0.3$，同样的特征给出实线边界：它容忍少数错误，顺应数据的整体形状。</translation>
    </message>
    <message>
        <source>**Try:** press F9, and slide λ from end to end.</source>
        <translation>**试一试：**按 F9，把 λ 滑块从一端拖到另一端。</translation>
    </message>
    <message>
        <source>Overfitting</source>
        <translation>过拟合</translation>
    </message>
    <message>
        <source>Hold some points back</source>
        <translation>留出一部分样本</translation>
    </message>
    <message>
        <source>A model is judged on points that it has not seen, so we hold out 40% of these, drawn hollow, as a **test set**. A straight boundary costs 0.363 on the training points and 0.370 on the test points. Both are high: the model is too stiff, and **underfits**.</source>
        <translation>评价模型要用它没见过的样本，所以我们留出 40% 的点（画成空心）作为**测试集**。直线边界在训练集上的代价是 0.363，在测试集上是 0.370。两者都偏高：模型过于僵硬，这叫**欠拟合**。</translation>
    </message>
    <message>
        <source>**Try:** press F9, choose other Features, and press S.</source>
        <translation>**试一试：**按 F9，选择其他“特征”，再按 S。</translation>
    </message>
    <message>
        <source>Enough freedom</source>
        <translation>恰当的自由度</translation>
    </message>
    <message>
        <source>With degree 3 the boundary can follow the moons. The training cost falls to 0.228, and the test cost falls with it, to 0.231. What the model has learnt holds for new points too: it **generalises**.</source>
        <translation>使用 3 次多项式特征，决策边界就能顺着月牙弯曲。训练代价降到 0.228，测试代价也随之降到 0.231。模型学到的规律对新样本同样成立，这叫**泛化**。</translation>
    </message>
    <message>
        <source>**Try:** drag a hollow point, and press S. Why does the boundary stay?</source>
        <translation>**试一试：**拖动一个空心点，再按 S。决策边界为什么不动？</translation>
    </message>
    <message>
        <source>Too much freedom</source>
        <translation>自由度过高</translation>
    </message>
    <message>
        <source>Degree 8 has 45 weights, enough to get every training point right. The training cost sinks below 0.01, while the test cost climbs past 10 (note the log scale). The model has learnt the noise, and is sure of it: it **overfits**.</source>
        <translation>8 次多项式特征有 45 个权重，足以判对每一个训练样本。训练代价降到 0.01 以下，测试代价却超过了 10（注意纵轴是对数刻度）。模型把噪声也学了进去，还深信不疑，这叫**过拟合**。</translation>
    </message>
    <message>
        <source>**Try:** drag back along the cost curve to where the test cost turns upwards.</source>
        <translation>**试一试：**沿代价曲线往回拖，找到测试代价开始上升的地方。</translation>
    </message>
    <message>
        <source>The penalty closes the gap</source>
        <translation>惩罚项弥合差距</translation>
    </message>
    <message>
        <source>Keep degree 8, and set $\lambda = 0.3$. The training cost, penalty included, rises to 0.252, but the test cost drops to 0.253. The boundary is smooth again, and gets 94% of the test points right.</source>
        <translation>仍用 8 次多项式特征，但取 $\lambda = 0.3$。训练代价（含惩罚项）升到 0.252，测试代价却降到了 0.253。决策边界重新变得平滑，判对了 94% 的测试样本。</translation>
    </message>
    <message>
        <source>**Try:** press F9, slide λ to the far left and press S. Then bring λ back, and press S again.</source>
        <translation>**试一试：**按 F9，把 λ 滑到最左端并按 S。再把 λ 调回来，再按一次 S。</translation>
    </message>
    <message>
        <source>Too much penalty</source>
        <translation>惩罚过重</translation>
    </message>
    <message>
        <source>At $\lambda = 100$ the weights are crushed, and the test cost is back up at 0.465: underfitting again. The best penalty lies in between. Choose it on held-out points, and keep yet others untouched for the final verdict.</source>
        <translation>取 $\lambda = 100$，权重被压得太小，测试代价回升到 0.465：又欠拟合了。最好的惩罚强度介于两者之间。应当用留出的样本来选择它，再另留一批从未用过的样本做最终评估。</translation>
    </message>
    <message>
        <source>**Try:** press L for Live fit, then F9, and slide λ to find the lowest test cost.</source>
        <translation>**试一试：**按 L 开启“实时拟合”，再按 F9，拖动 λ，找出最低的测试代价。</translation>
    </message>
    <message>
        <source>Judge the model</source>
        <translation>评估模型</translation>
    </message>
    <message>
        <source>Back at $\lambda = 0.3$, the **confusion matrix** shows 6 mistakes among the 96 test points, at the threshold 0.5. The **ROC curve** shows every threshold at once. The area under it, 0.970 on the test set, is the chance that a positive point outscores a negative one.</source>
        <translation>回到 $\lambda = 0.3$，阈值取 0.5 时，**混淆矩阵**显示 96 个测试样本中有 6 个判错。**ROC 曲线**则同时展示所有阈值下的表现。测试集上的曲线下面积为 0.970，即正类样本得分高于负类样本的概率。</translation>
    </message>
    <message>
        <source>**Try:** drag Threshold, and trade one kind of mistake for the other.</source>
        <translation>**试一试：**拖动“阈值”滑块，在两类错误之间权衡。</translation>
    </message>
</context>
</TS>
