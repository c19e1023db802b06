<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name></name>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Lecture</source>
        <translation>讲义(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Train</source>
        <translation>训练(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>(map from {shown:,} points)</source>
        <translation>（按 {shown:,} 个点绘制）</translation>
    </message>
    <message>
        <source>(none)</source>
        <translation>（无）</translation>
    </message>
    <message>
        <source>95 % interval</source>
        <translation>95% 置信区间</translation>
    </message>
    <message>
        <source>95 % interval: {low} to {high}</source>
        <translation>95% 置信区间：{low} 至 {high}</translation>
    </message>
    <message>
        <source>95 % intervals</source>
        <translation>95% 置信区间</translation>
    </message>
    <message>
        <source>A GIF may have {most} beats. Choose MP4.</source>
        <translation>GIF 最多容纳 {most} 拍。请改选 MP4。</translation>
    </message>
    <message>
        <source>A goal may have up to {most} parts.</source>
        <translation>一个目标最多有 {most} 个条件。</translation>
    </message>
    <message>
        <source>A landscape needs two weights</source>
        <translation>绘制地形图需要两个权重</translation>
    </message>
    <message>
        <source>A lecture may copy from {most} files in all.</source>
        <translation>一份讲义最多可从 {most} 个文件复制。</translation>
    </message>
    <message>
        <source>A lecture may have {most:,} beats.</source>
        <translation>一份讲义最多只能有 {most:,} 拍。</translation>
    </message>
    <message>
        <source>A lecture may have {most} MB of images in all.</source>
        <translation>一份讲义的图片总共不得超过 {most} MB。</translation>
    </message>
    <message>
        <source>A page for every beat</source>
        <translation>每一拍一页</translation>
    </message>
    <message>
        <source>A passage with {condition} is left out.</source>
        <translation>带有 {condition} 的段落已略去。</translation>
    </message>
    <message>
        <source>A quotation mark on line {line} is not closed. Close it or remove it.</source>
        <translation>第 {line} 行的引号没有闭合。请补全或删除它。</translation>
    </message>
    <message>
        <source>A sample of {shown:,} of {count:,} points</source>
        <translation>从 {count:,} 个点中抽样显示 {shown:,} 个</translation>
    </message>
    <message>
        <source>A script may hold {most:,} numbers. Export the points as CSV.</source>
        <translation>脚本最多容纳 {most:,} 个数。请把数据点导出为 CSV。</translation>
    </message>
    <message>
        <source>A sheet spans too many rows and columns to fit in memory. Delete stray cells far from the table, or save the table as CSV.</source>
        <translation>某个工作表跨越的行列过多，内存放不下。请删除远离表格的零散单元格，或将表格另存为 CSV。</translation>
    </message>
    <message>
        <source>About lrviz</source>
        <translation>关于 lrviz</translation>
    </message>
    <message>
        <source>Accuracy</source>
        <translation>准确率</translation>
    </message>
    <message>
        <source>Across</source>
        <translation>横轴</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Add a class</source>
        <translation>添加类别</translation>
    </message>
    <message>
        <source>Add a point in mid-view</source>
        <translation>在视图中央添加点</translation>
    </message>
    <message>
        <source>Add an image</source>
        <translation>添加图片</translation>
    </message>
    <message>
        <source>Add an image…</source>
        <translation>添加图片…</translation>
    </message>
    <message>
        <source>Add and move points</source>
        <translation>添加和移动点</translation>
    </message>
    <message>
        <source>Add it as a scene</source>
        <translation>添加为新场景</translation>
    </message>
    <message>
        <source>Add it as the next beat</source>
        <translation>添加为下一拍</translation>
    </message>
    <message>
        <source>Add one of the next class</source>
        <translation>添加下一类别的点</translation>
    </message>
    <message>
        <source>Add or select a point</source>
        <translation>添加或选择点</translation>
    </message>
    <message>
        <source>Add scene</source>
        <translation>添加场景</translation>
    </message>
    <message>
        <source>Add what is on screen as a scene</source>
        <translation>将当前画面添加为场景</translation>
    </message>
    <message>
        <source>Add λ</source>
        <translation>加入 λ</translation>
    </message>
    <message>
        <source>Against</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全选</translation>
    </message>
    <message>
        <source>All files</source>
        <translation>所有文件</translation>
    </message>
    <message>
        <source>All on show</source>
        <translation>当前显示的全部视图</translation>
    </message>
    <message>
        <source>All points separated; the weights would grow for ever.</source>
        <translation>所有点都已分开；权重会无限增大。</translation>
    </message>
    <message>
        <source>Also missing</source>
        <translation>也算缺失</translation>
    </message>
    <message>
        <source>An image must be one of: {kinds}.</source>
        <translation>图片只能是这些格式：{kinds}。</translation>
    </message>
    <message>
        <source>An input in a power or a product has no single odds ratio.</source>
        <translation>出现在幂或乘积中的输入没有单一的几率比。</translation>
    </message>
    <message>
        <source>An odds ratio is per unit of its input.</source>
        <translation>几率比对应输入每增加 1 个单位。</translation>
    </message>
    <message>
        <source>An odds ratio is per unit, or against the reference level.</source>
        <translation>几率比对应每增加 1 个单位，或相对于参照水平。</translation>
    </message>
    <message>
        <source>Another lecture…</source>
        <translation>另一份讲义…</translation>
    </message>
    <message>
        <source>Answer under {controls}.</source>
        <translation>请在{controls}处确定。</translation>
    </message>
    <message>
        <source>Answer:</source>
        <translation>答案：</translation>
    </message>
    <message>
        <source>Arrow downhill</source>
        <translation>下坡方向的箭头</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>As the table shows</source>
        <translation>按表格判断</translation>
    </message>
    <message>
        <source>At the optimum for λ = {strength}.</source>
        <translation>已在 λ = {strength} 时的最优解。</translation>
    </message>
    <message>
        <source>At the optimum.</source>
        <translation>已在最优解。</translation>
    </message>
    <message>
        <source>Auto</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Bar</source>
        <translation>概率条</translation>
    </message>
    <message>
        <source>Bars</source>
        <translation>条形</translation>
    </message>
    <message>
        <source>Base class</source>
        <translation>基准类别</translation>
    </message>
    <message>
        <source>Baseline</source>
        <translation>基线</translation>
    </message>
    <message>
        <source>Batch size</source>
        <translation>批量大小</translation>
    </message>
    <message>
        <source>Beat {number} of {count}</source>
        <translation>第 {number} 拍，共 {count} 拍</translation>
    </message>
    <message>
        <source>Beyond 0 and 1</source>
        <translation>0 到 1 之外</translation>
    </message>
    <message>
        <source>Binary</source>
        <translation>二分类</translation>
    </message>
    <message>
        <source>Blank the screen</source>
        <translation>黑屏</translation>
    </message>
    <message>
        <source>Both costs</source>
        <translation>两种代价</translation>
    </message>
    <message>
        <source>Boundary</source>
        <translation>边界</translation>
    </message>
    <message>
        <source>Breast cancer: cell nuclei</source>
        <translation>乳腺癌：细胞核</translation>
    </message>
    <message>
        <source>Bring back unsaved work</source>
        <translation>找回未保存的内容</translation>
    </message>
    <message>
        <source>Calibration</source>
        <translation>校准曲线</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Cancelled.</source>
        <translation>已取消。</translation>
    </message>
    <message>
        <source>Caption</source>
        <translation>说明文字</translation>
    </message>
    <message>
        <source>Cases: {count:,}.</source>
        <translation>个案数：{count:,}。</translation>
    </message>
    <message>
        <source>Category</source>
        <translation>分类变量</translation>
    </message>
    <message>
        <source>Caution</source>
        <translation>小心</translation>
    </message>
    <message>
        <source>Cells</source>
        <translation>格子</translation>
    </message>
    <message>
        <source>Chance</source>
        <translation>随机猜测线</translation>
    </message>
    <message>
        <source>Changes the path of descent, never J or its optimum. θ stays in the data&apos;s units.</source>
        <translation>只改变下降的路径，不改变 J 及其最优解。θ 始终使用数据本身的单位。</translation>
    </message>
    <message>
        <source>Choose a class, or relabel</source>
        <translation>选择或更改类别</translation>
    </message>
    <message>
        <source>Choose a safe α from the data</source>
        <translation>根据数据选择稳妥的 α</translation>
    </message>
    <message>
        <source>Choose columns: {name}</source>
        <translation>选择列：{name}</translation>
    </message>
    <message>
        <source>Choose columns…</source>
        <translation>选择列…</translation>
    </message>
    <message>
        <source>Choose from 1 to {most} input columns.</source>
        <translation>请选择 1 到 {most} 个输入列。</translation>
    </message>
    <message>
        <source>Choose from: {names}.</source>
        <translation>可选：{names}。</translation>
    </message>
    <message>
        <source>Choose one or two of these views: {names}.</source>
        <translation>请从这些视图中选择一个或两个：{names}。</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Class name</source>
        <translation>类别名称</translation>
    </message>
    <message>
        <source>Class whose probability is h</source>
        <translation>以 h 表示其概率的类别</translation>
    </message>
    <message>
        <source>Class {name}</source>
        <translation>类别 {name}</translation>
    </message>
    <message>
        <source>Classes</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>清除</translation>
    </message>
    <message>
        <source>Clear the drawing (right click)</source>
        <translation>清除画板（右键）</translation>
    </message>
    <message>
        <source>Clear the pinned runs</source>
        <translation>清除已固定的训练</translation>
    </message>
    <message>
        <source>Clear the typed cases</source>
        <translation>清除输入的样例</translation>
    </message>
    <message>
        <source>Click</source>
        <translation>单击</translation>
    </message>
    <message>
        <source>Click low for one class, and high for the other.</source>
        <translation>在低处单击添加一类点，在高处单击添加另一类。</translation>
    </message>
    <message>
        <source>Click to place points. A right click places the other class.</source>
        <translation>单击添加点，右击添加另一类别的点。</translation>
    </message>
    <message>
        <source>Clipboard</source>
        <translation>剪贴板</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Close the innermost thing</source>
        <translation>逐层退出</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Column “{column}” has no class “{name}”. Choose from: {names}.</source>
        <translation>“{column}”列中没有类别“{name}”。可选：{names}。</translation>
    </message>
    <message>
        <source>Column “{name}” has more than {most} classes. Choose another label column, or the classes to keep.</source>
        <translation>“{name}”列的类别超过 {most} 个。请另选标签列，或选择要保留的类别。</translation>
    </message>
    <message>
        <source>Column “{name}” has too many different values to be a category, such as “{example}”. Leave it out, or group its values.</source>
        <translation>“{name}”列的不同取值太多（如“{example}”），不能作为分类变量。请去掉该列，或先合并取值。</translation>
    </message>
    <message>
        <source>Column “{name}” holds continuous values, not classes. Choose a label column with at most {most} different values, such as 0 and 1.</source>
        <translation>“{name}”列是连续值，不是类别。请选择不同取值不超过 {most} 个（如 0 和 1）的列作为标签。</translation>
    </message>
    <message>
        <source>Column “{name}” holds the counts, so it cannot also be an input or the label.</source>
        <translation>“{name}”列是计数，不能同时作为输入或标签。</translation>
    </message>
    <message>
        <source>Column “{name}” is an input twice. Name it once.</source>
        <translation>“{name}”列被重复选为输入，请只写一次。</translation>
    </message>
    <message>
        <source>Column “{name}” is both an input and the label. Choose another for one of them.</source>
        <translation>“{name}”列既是输入又是标签。请为其中之一另选一列。</translation>
    </message>
    <message>
        <source>Compare runs</source>
        <translation>对比训练</translation>
    </message>
    <message>
        <source>Confusion matrix</source>
        <translation>混淆矩阵</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Contours</source>
        <translation>等概率线</translation>
    </message>
    <message>
        <source>Controls</source>
        <translation>控制面板</translation>
    </message>
    <message>
        <source>Converged</source>
        <translation>已收敛</translation>
    </message>
    <message>
        <source>Converged, but some terms repeat others. Not determined: {terms}.</source>
        <translation>已收敛，但有些项与其他项重复。无法确定：{terms}。</translation>
    </message>
    <message>
        <source>Converged, but squared error is not convex: a lower J may lie elsewhere.</source>
        <translation>已收敛，但平方误差不是凸函数：别处可能有更小的 J。</translation>
    </message>
    <message>
        <source>Converged: no other θ has a lower J.</source>
        <translation>已收敛：没有别的 θ 能使 J 更小。</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Copy a scene in a block of its own: copy = &quot;sigmoid&quot;, scene = 2.</source>
        <translation>复制场景要单独写一个块：copy = &quot;sigmoid&quot;, scene = 2。</translation>
    </message>
    <message>
        <source>Copy scenes</source>
        <translation>复制场景</translation>
    </message>
    <message>
        <source>Copy scenes from</source>
        <translation>从别处复制场景</translation>
    </message>
    <message>
        <source>Copy the picture</source>
        <translation>复制图片</translation>
    </message>
    <message>
        <source>Copying…</source>
        <translation>正在复制…</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>代价</translation>
    </message>
    <message>
        <source>Cost J</source>
        <translation>代价函数 J</translation>
    </message>
    <message>
        <source>Cost by step as CSV…</source>
        <translation>每步的代价（CSV）…</translation>
    </message>
    <message>
        <source>Cost curve</source>
        <translation>代价曲线</translation>
    </message>
    <message>
        <source>Cost landscape</source>
        <translation>代价地形图</translation>
    </message>
    <message>
        <source>Cost landscape in 3-D</source>
        <translation>三维代价曲面</translation>
    </message>
    <message>
        <source>Cost of one example</source>
        <translation>单个样本的代价</translation>
    </message>
    <message>
        <source>Cost on a log scale</source>
        <translation>代价用对数坐标</translation>
    </message>
    <message>
        <source>Could not write {path}: {reason}. Nothing was changed; try another folder.</source>
        <translation>无法写入 {path}：{reason}。原有文件未被改动，请换一个文件夹。</translation>
    </message>
    <message>
        <source>Counted as one class: {names}.</source>
        <translation>算作同一类别：{names}。</translation>
    </message>
    <message>
        <source>Counted as one level: {names}.</source>
        <translation>已合并为同一水平：{names}。</translation>
    </message>
    <message>
        <source>Counts</source>
        <translation>计数</translation>
    </message>
    <message>
        <source>Cross-entropy</source>
        <translation>交叉熵</translation>
    </message>
    <message>
        <source>Cross-entropy and squared error side by side, from the same start</source>
        <translation>从同一起点出发，并排比较交叉熵与平方误差</translation>
    </message>
    <message>
        <source>Curve</source>
        <translation>曲线</translation>
    </message>
    <message>
        <source>Curve for y = 0</source>
        <translation>y = 0 的曲线</translation>
    </message>
    <message>
        <source>Cutting plane</source>
        <translation>切割平面</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Datasets</source>
        <translation>数据集</translation>
    </message>
    <message>
        <source>Decision boundary</source>
        <translation>决策边界</translation>
    </message>
    <message>
        <source>Degree</source>
        <translation>次数</translation>
    </message>
    <message>
        <source>Degree {degree}</source>
        <translation>{degree} 次多项式</translation>
    </message>
    <message>
        <source>Delete the beat</source>
        <translation>删除这一拍</translation>
    </message>
    <message>
        <source>Delete the scene</source>
        <translation>删除场景</translation>
    </message>
    <message>
        <source>Delete the selected point</source>
        <translation>删除所选的点</translation>
    </message>
    <message>
        <source>Descent</source>
        <translation>梯度下降</translation>
    </message>
    <message>
        <source>Discard it</source>
        <translation>丢弃</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭提示</translation>
    </message>
    <message>
        <source>Diverged</source>
        <translation>已发散</translation>
    </message>
    <message>
        <source>Do it by hand, with no training.</source>
        <translation>请手动完成，不要训练。</translation>
    </message>
    <message>
        <source>Do not set the weights by hand.</source>
        <translation>请不要手动设置权重。</translation>
    </message>
    <message>
        <source>Don&apos;t save</source>
        <translation>不保存</translation>
    </message>
    <message>
        <source>Drag</source>
        <translation>拖动</translation>
    </message>
    <message>
        <source>Drag to turn the picture (Alt+arrows)</source>
        <translation>拖动可旋转图形（Alt+方向键）</translation>
    </message>
    <message>
        <source>Draw an image</source>
        <translation>手写一个</translation>
    </message>
    <message>
        <source>Draw here, large</source>
        <translation>在这里写，写大一些</translation>
    </message>
    <message>
        <source>Draw in ink</source>
        <translation>用画笔书写</translation>
    </message>
    <message>
        <source>Each class against {name}.</source>
        <translation>各类别对比{name}。</translation>
    </message>
    <message>
        <source>Each class needs a name of its own.</source>
        <translation>每个类别都需要一个不重复的名称。</translation>
    </message>
    <message>
        <source>Each input needs a name of its own.</source>
        <translation>每个输入都要有自己的名称。</translation>
    </message>
    <message>
        <source>Each point&apos;s likelihood</source>
        <translation>每个点的似然</translation>
    </message>
    <message>
        <source>Each point&apos;s pull</source>
        <translation>每个点的拉力</translation>
    </message>
    <message>
        <source>Each row is</source>
        <translation>每一行是</translation>
    </message>
    <message>
        <source>Each row is all in one cell. Split it, with Text to Columns in a spreadsheet, and save the table again.</source>
        <translation>每一行都挤在一个单元格里。请在电子表格中用“分列”拆开，再重新保存。</translation>
    </message>
    <message>
        <source>Earlier inputs add up to this one</source>
        <translation>此输入可由前面的输入组合得到</translation>
    </message>
    <message>
        <source>Earlier runs are dashed. Shift+P clears them.</source>
        <translation>虚线是之前的训练。按 Shift+P 清除。</translation>
    </message>
    <message>
        <source>Editing</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>Edits</source>
        <translation>改动标记</translation>
    </message>
    <message>
        <source>Either “{one}” or “{other}” could be the label.</source>
        <translation>“{one}”和“{other}”都可能是标签。</translation>
    </message>
    <message>
        <source>Enlarge the lower view</source>
        <translation>放大下方视图</translation>
    </message>
    <message>
        <source>Enlarge the main view</source>
        <translation>放大主视图</translation>
    </message>
    <message>
        <source>Enlarge the upper view</source>
        <translation>放大上方视图</translation>
    </message>
    <message>
        <source>Enlarge this view</source>
        <translation>放大此视图</translation>
    </message>
    <message>
        <source>Equal scales on both axes</source>
        <translation>两轴等比例</translation>
    </message>
    <message>
        <source>Equation</source>
        <translation>方程</translation>
    </message>
    <message>
        <source>Erase</source>
        <translation>擦除</translation>
    </message>
    <message>
        <source>Erase points</source>
        <translation>擦除点</translation>
    </message>
    <message>
        <source>Every count is 0, so there are no cases.</source>
        <translation>所有计数都是 0，没有任何个案。</translation>
    </message>
    <message>
        <source>Exponentials</source>
        <translation>指数</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Export a film</source>
        <translation>导出影片</translation>
    </message>
    <message>
        <source>Export a film…</source>
        <translation>导出影片…</translation>
    </message>
    <message>
        <source>Export a picture</source>
        <translation>导出图片</translation>
    </message>
    <message>
        <source>Export a picture…</source>
        <translation>导出图片…</translation>
    </message>
    <message>
        <source>Export numbers</source>
        <translation>导出数据</translation>
    </message>
    <message>
        <source>Export the lecture</source>
        <translation>导出讲义</translation>
    </message>
    <message>
        <source>Export the lecture…</source>
        <translation>导出讲义…</translation>
    </message>
    <message>
        <source>Export the run as a NumPy script…</source>
        <translation>把这次运行导出为 NumPy 脚本…</translation>
    </message>
    <message>
        <source>Failures</source>
        <translation>失败数</translation>
    </message>
    <message>
        <source>Faster</source>
        <translation>加快</translation>
    </message>
    <message>
        <source>Features</source>
        <translation>特征</translation>
    </message>
    <message>
        <source>Figures</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>First scene</source>
        <translation>第一个场景</translation>
    </message>
    <message>
        <source>First step</source>
        <translation>起始步数</translation>
    </message>
    <message>
        <source>Fit the view</source>
        <translation>显示全部数据</translation>
    </message>
    <message>
        <source>Fit the view (F)</source>
        <translation>显示全部数据（F）</translation>
    </message>
    <message>
        <source>Follow one point</source>
        <translation>跟踪一个点</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>格式</translation>
    </message>
    <message>
        <source>From above</source>
        <translation>俯视</translation>
    </message>
    <message>
        <source>Generate</source>
        <translation>生成</translation>
    </message>
    <message>
        <source>Generate points</source>
        <translation>生成数据点</translation>
    </message>
    <message>
        <source>Generate with a size and noise…</source>
        <translation>按数量和噪声生成…</translation>
    </message>
    <message>
        <source>Generating…</source>
        <translation>正在生成…</translation>
    </message>
    <message>
        <source>Give a value for each of: {names}.</source>
        <translation>请依次给出以下各项的值：{names}。</translation>
    </message>
    <message>
        <source>Give data, or else points.</source>
        <translation>data 和 points 要给出其中一个。</translation>
    </message>
    <message>
        <source>Give solve, or else play or steps.</source>
        <translation>solve 不能与 play 或 steps 同时使用。</translation>
    </message>
    <message>
        <source>Give two weights, from 0 to {last}.</source>
        <translation>请给出两个权重的编号，范围是 0 到 {last}。</translation>
    </message>
    <message>
        <source>Go to the last step</source>
        <translation>跳到最后一步</translation>
    </message>
    <message>
        <source>Goal met: {conditions}</source>
        <translation>目标达成：{conditions}</translation>
    </message>
    <message>
        <source>Goal: {conditions}</source>
        <translation>目标：{conditions}</translation>
    </message>
    <message>
        <source>Gradient descent</source>
        <translation>梯度下降</translation>
    </message>
    <message>
        <source>Grid</source>
        <translation>网格</translation>
    </message>
    <message>
        <source>Handwritten digits</source>
        <translation>手写数字</translation>
    </message>
    <message>
        <source>Heading</source>
        <translation>小标题</translation>
    </message>
    <message>
        <source>Height</source>
        <translation>纵轴</translation>
    </message>
    <message>
        <source>Held inputs</source>
        <translation>固定的输入</translation>
    </message>
    <message>
        <source>Held out, %</source>
        <translation>测试集比例，%</translation>
    </message>
    <message>
        <source>Held-out points are hollow. They are tested, but not trained on.</source>
        <translation>空心的点是测试集：只用于测试，不参与训练。</translation>
    </message>
    <message>
        <source>High contrast</source>
        <translation>高对比度</translation>
    </message>
    <message>
        <source>Hint:</source>
        <translation>提示：</translation>
    </message>
    <message>
        <source>Histogram</source>
        <translation>直方图</translation>
    </message>
    <message>
        <source>Hold</source>
        <translation>固定</translation>
    </message>
    <message>
        <source>Hold out some points to see the test cost</source>
        <translation>留出一部分点，才能看到测试代价</translation>
    </message>
    <message>
        <source>Home starts again.</source>
        <translation>按 Home 重新开始。</translation>
    </message>
    <message>
        <source>Images</source>
        <translation>图片</translation>
    </message>
    <message>
        <source>Images that it gets wrong</source>
        <translation>认错的图像</translation>
    </message>
    <message>
        <source>Important</source>
        <translation>重要</translation>
    </message>
    <message>
        <source>In column “{column}”, “{cell}” could be a class or a missing value.</source>
        <translation>在“{column}”列中，“{cell}”可能是一个类别，也可能表示缺失。</translation>
    </message>
    <message>
        <source>In column “{column}”, “{cell}” could be a level or a missing value.</source>
        <translation>“{column}”列中的“{cell}”可能是一个水平，也可能是缺失值。</translation>
    </message>
    <message>
        <source>In column “{column}”, “{cell}” could mean {one:g} or {other:g}.</source>
        <translation>在“{column}”列中，“{cell}”可能是 {one:g}，也可能是 {other:g}。</translation>
    </message>
    <message>
        <source>In the binary model, predict the positive class where h reaches this</source>
        <translation>在二分类模型中，h 达到此值时预测为正类</translation>
    </message>
    <message>
        <source>In this challenge the points stay as they are.</source>
        <translation>这道挑战题不能改动数据点。</translation>
    </message>
    <message>
        <source>Ink</source>
        <translation>笔迹</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Inputs in the model</source>
        <translation>模型所用的输入</translation>
    </message>
    <message>
        <source>Iris flowers</source>
        <translation>鸢尾花</translation>
    </message>
    <message>
        <source>Is it “{near}”?</source>
        <translation>是不是“{near}”？</translation>
    </message>
    <message>
        <source>J is growing without bound: α is too large.</source>
        <translation>J 正在无限增大：α 太大了。</translation>
    </message>
    <message>
        <source>J jitters, as each batch pulls its own way. A lower α calms it.</source>
        <translation>各个批量的方向不一，J 因而来回抖动。减小 α 可使它平稳。</translation>
    </message>
    <message>
        <source>J rises and falls: the steps overshoot, so α is too large.</source>
        <translation>J 时升时降：每一步都迈过了头，α 太大了。</translation>
    </message>
    <message>
        <source>J, squared error</source>
        <translation>J（平方误差）</translation>
    </message>
    <message>
        <source>J, with the penalty</source>
        <translation>J（含正则项）</translation>
    </message>
    <message>
        <source>Judge the model</source>
        <translation>评估模型</translation>
    </message>
    <message>
        <source>Jump to the optimum (S)</source>
        <translation>直接跳到最优解（S）</translation>
    </message>
    <message>
        <source>K blobs</source>
        <translation>K 个点簇</translation>
    </message>
    <message>
        <source>Keep this run&apos;s boundary and cost curve as ghosts, and start again (P)</source>
        <translation>以虚线保留本次训练的边界和代价曲线，然后重新开始（P）</translation>
    </message>
    <message>
        <source>Kept as data, though it could be a summary: line {line}.</source>
        <translation>第 {line} 行可能是汇总行，但仍作为数据保留。</translation>
    </message>
    <message>
        <source>Keys and mouse</source>
        <translation>快捷键与鼠标</translation>
    </message>
    <message>
        <source>L1 penalty</source>
        <translation>L1 正则化</translation>
    </message>
    <message>
        <source>L2 penalty</source>
        <translation>L2 正则化</translation>
    </message>
    <message>
        <source>Label</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>Labels</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>Landscape of the other cost</source>
        <translation>另一种代价的地形图</translation>
    </message>
    <message>
        <source>Larger</source>
        <translation>放大界面</translation>
    </message>
    <message>
        <source>Last step</source>
        <translation>结束步数</translation>
    </message>
    <message>
        <source>Last time you moved on from points or scenes that were not saved.</source>
        <translation>上次有些点或场景还没保存，你就切换走了。</translation>
    </message>
    <message>
        <source>Layout</source>
        <translation>版式</translation>
    </message>
    <message>
        <source>Least squares</source>
        <translation>最小二乘</translation>
    </message>
    <message>
        <source>Leave the model as it was.</source>
        <translation>请不要改动模型。</translation>
    </message>
    <message>
        <source>Leave the points as they were.</source>
        <translation>请不要改动数据点。</translation>
    </message>
    <message>
        <source>Leave the threshold as it was.</source>
        <translation>请不要改动阈值。</translation>
    </message>
    <message>
        <source>Lecture one: from a line to gradient descent</source>
        <translation>第一讲：从直线到梯度下降</translation>
    </message>
    <message>
        <source>Lecture three: real data</source>
        <translation>第三讲：真实数据</translation>
    </message>
    <message>
        <source>Lecture two: likelihood and softmax</source>
        <translation>第二讲：似然与 Softmax</translation>
    </message>
    <message>
        <source>Lectures</source>
        <translation>讲义</translation>
    </message>
    <message>
        <source>Left out as a comment: line {lines}.</source>
        <translation>作为注释略去：第 {lines} 行。</translation>
    </message>
    <message>
        <source>Left out as a summary or a note: line {lines}.</source>
        <translation>作为汇总或备注略去：第 {lines} 行。</translation>
    </message>
    <message>
        <source>Left out {terms}, which earlier terms add up to.</source>
        <translation>已略去 {terms}：可由前面的项组合得到。</translation>
    </message>
    <message>
        <source>Left out {terms}: a power of an input with two values only repeats that input.</source>
        <translation>已略去 {terms}：只取两个值的输入，其幂只是重复该输入。</translation>
    </message>
    <message>
        <source>Left out: {names}.</source>
        <translation>未使用：{names}。</translation>
    </message>
    <message>
        <source>Legend</source>
        <translation>图例</translation>
    </message>
    <message>
        <source>Lessons</source>
        <translation>课程</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Likelihood</source>
        <translation>似然</translation>
    </message>
    <message>
        <source>Likelihood of a coin</source>
        <translation>硬币的似然</translation>
    </message>
    <message>
        <source>Line against sigmoid</source>
        <translation>直线与 Sigmoid</translation>
    </message>
    <message>
        <source>Line {line} is too long to be a row. Save the table with one row a line.</source>
        <translation>第 {line} 行过长。请按每行一条记录保存表格。</translation>
    </message>
    <message>
        <source>Line {line}: {reason}</source>
        <translation>第 {line} 行：{reason}</translation>
    </message>
    <message>
        <source>Linear</source>
        <translation>线性</translation>
    </message>
    <message>
        <source>Live fit</source>
        <translation>实时拟合</translation>
    </message>
    <message>
        <source>Log scale</source>
        <translation>对数坐标</translation>
    </message>
    <message>
        <source>Log-odds</source>
        <translation>对数几率</translation>
    </message>
    <message>
        <source>Look from higher</source>
        <translation>抬高视角</translation>
    </message>
    <message>
        <source>Look from lower</source>
        <translation>降低视角</translation>
    </message>
    <message>
        <source>Lower view</source>
        <translation>下方视图</translation>
    </message>
    <message>
        <source>Lower α</source>
        <translation>减小 α</translation>
    </message>
    <message>
        <source>MP4 needs the av package (lrviz&apos;s “video” extra). A GIF needs nothing more.</source>
        <translation>导出 MP4 需要 av 包（lrviz 的“video”可选依赖）。导出 GIF 无需额外安装。</translation>
    </message>
    <message>
        <source>Macros may have {most:,} letters in all.</source>
        <translation>宏定义总共不得超过 {most:,} 个字符。</translation>
    </message>
    <message>
        <source>Main view</source>
        <translation>主视图</translation>
    </message>
    <message>
        <source>Make one class&apos;s weights zero</source>
        <translation>使某一类别的权重为零</translation>
    </message>
    <message>
        <source>Markdown, with $formulas$ and live figures such as {{accuracy}}, {{cost}} and {{theta}}. A line of . . . waits for a click.</source>
        <translation>使用 Markdown，可写 $公式$，也可写 {{accuracy}}、{{cost}}、{{theta}} 等实时数值。单独一行 . . . 表示等待下一次点击。</translation>
    </message>
    <message>
        <source>Message</source>
        <translation>消息</translation>
    </message>
    <message>
        <source>Messages</source>
        <translation>消息</translation>
    </message>
    <message>
        <source>Mini-batch</source>
        <translation>小批量梯度下降</translation>
    </message>
    <message>
        <source>Mode</source>
        <translation>模式</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Momentum</source>
        <translation>动量法</translation>
    </message>
    <message>
        <source>Momentum β</source>
        <translation>动量 β</translation>
    </message>
    <message>
        <source>Moons</source>
        <translation>双月形</translation>
    </message>
    <message>
        <source>Motion between beats</source>
        <translation>切换时播放动画</translation>
    </message>
    <message>
        <source>Mouse</source>
        <translation>鼠标</translation>
    </message>
    <message>
        <source>Move a point, line or view</source>
        <translation>移动点、边界或视图</translation>
    </message>
    <message>
        <source>Move the scene earlier</source>
        <translation>场景前移</translation>
    </message>
    <message>
        <source>Move the scene later</source>
        <translation>场景后移</translation>
    </message>
    <message>
        <source>Name up to three views, each once.</source>
        <translation>最多写三个视图，且不能重复。</translation>
    </message>
    <message>
        <source>Names of the axes</source>
        <translation>坐标轴名称</translation>
    </message>
    <message>
        <source>Nearly every row of “{column}” would be a class of its own. If each row is a group, its successes and its trials need a column each, of whole numbers: 5% or 1/20 will not do.</source>
        <translation>“{column}”列几乎每一行都会自成一类。如果每行是一组，成功次数和试验次数须各占一列，且为整数，不能写成 5% 或 1/20。</translation>
    </message>
    <message>
        <source>Needs a table of square images</source>
        <translation>需要由正方形图像组成的表格</translation>
    </message>
    <message>
        <source>Needs points of two classes</source>
        <translation>需要两个类别的点</translation>
    </message>
    <message>
        <source>New canvas</source>
        <translation>新建画布</translation>
    </message>
    <message>
        <source>New canvas with one input</source>
        <translation>新建单输入画布</translation>
    </message>
    <message>
        <source>New start</source>
        <translation>换个起点</translation>
    </message>
    <message>
        <source>Newton&apos;s method</source>
        <translation>牛顿法</translation>
    </message>
    <message>
        <source>Newton&apos;s parabola</source>
        <translation>牛顿法的抛物线</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>接下来</translation>
    </message>
    <message>
        <source>Next batch</source>
        <translation>下一批样本</translation>
    </message>
    <message>
        <source>Next beat</source>
        <translation>下一拍</translation>
    </message>
    <message>
        <source>Next beat, previous beat</source>
        <translation>下一拍、上一拍</translation>
    </message>
    <message>
        <source>Next scene</source>
        <translation>下一场景</translation>
    </message>
    <message>
        <source>No column is left for the label. Choose fewer inputs.</source>
        <translation>没有剩余的列可作标签。请少选一个输入。</translation>
    </message>
    <message>
        <source>No column looks like the successes. Choose it as the label.</source>
        <translation>没有哪一列像是成功数。请把它选为标签。</translation>
    </message>
    <message>
        <source>No optimum: some weights grow for ever. Unbounded: {terms}.</source>
        <translation>没有最优解：部分权重会无限增大。权重无界：{terms}。</translation>
    </message>
    <message>
        <source>No optimum: these are not estimates.</source>
        <translation>没有最优解：这些不是估计值。</translation>
    </message>
    <message>
        <source>No point with {name} = {value} is in class {outcome}. Unbounded: {terms}.</source>
        <translation>{name} = {value} 的点都不属于类别 {outcome}。权重无界：{terms}。</translation>
    </message>
    <message>
        <source>No reference</source>
        <translation>无参照类别</translation>
    </message>
    <message>
        <source>No row can be used. On line {line}, {reason}; mend such rows or choose other columns.</source>
        <translation>没有可用的行。第 {line} 行：{reason}；请修正这些行，或另选其他列。</translation>
    </message>
    <message>
        <source>No short script would take these steps. Use gradient descent, and play.</source>
        <translation>这些步骤无法写成简短的脚本。请改用梯度下降并播放。</translation>
    </message>
    <message>
        <source>Noise</source>
        <translation>噪声</translation>
    </message>
    <message>
        <source>None</source>
        <translation>全不选</translation>
    </message>
    <message>
        <source>Not at the optimum yet. Descent can crawl on raw inputs: scale the features.</source>
        <translation>尚未到达最优解。未缩放的输入会使梯度下降非常缓慢：请启用特征缩放。</translation>
    </message>
    <message>
        <source>Not at the optimum yet. Newton&apos;s method gets there in a few steps.</source>
        <translation>尚未到达最优解。牛顿法只需几步就能到达。</translation>
    </message>
    <message>
        <source>Not at the optimum yet. Solve starts Newton&apos;s method afresh, from θ = 0.</source>
        <translation>尚未到达最优解。“求解”会从 θ = 0 重新运行牛顿法。</translation>
    </message>
    <message>
        <source>Not at the optimum: these are not estimates.</source>
        <translation>未在最优解：这些不是估计值。</translation>
    </message>
    <message>
        <source>Not saved: {name} has been changed elsewhere since.</source>
        <translation>未保存：{name} 已在别处被修改。</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>注意</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Notes and answers in a caption are shown to no one.</source>
        <translation>写在正文里的备注和答案不会显示给任何人。</translation>
    </message>
    <message>
        <source>Nudge down</source>
        <translation>向下微移</translation>
    </message>
    <message>
        <source>Nudge left</source>
        <translation>向左微移</translation>
    </message>
    <message>
        <source>Nudge right</source>
        <translation>向右微移</translation>
    </message>
    <message>
        <source>Nudge the selected point</source>
        <translation>微移所选的点</translation>
    </message>
    <message>
        <source>Nudge up</source>
        <translation>向上微移</translation>
    </message>
    <message>
        <source>Numbers</source>
        <translation>数字写法</translation>
    </message>
    <message>
        <source>OK</source>
        <translation>确定</translation>
    </message>
    <message>
        <source>Odds</source>
        <translation>几率</translation>
    </message>
    <message>
        <source>Odds and log-odds</source>
        <translation>几率与对数几率</translation>
    </message>
    <message>
        <source>Odds ratios vary from place to place. These are at {values}.</source>
        <translation>几率比随位置而变。此处取 {values}。</translation>
    </message>
    <message>
        <source>Odds ratios vary from place to place. These are for the changes shown.</source>
        <translation>几率比随位置而变。此处对应所示的变化。</translation>
    </message>
    <message>
        <source>On line {line}, “{column}” is {cell}, but a count must be a whole number from 0.</source>
        <translation>第 {line} 行的“{column}”是 {cell}，但计数必须是非负整数。</translation>
    </message>
    <message>
        <source>On line {line}, “{successes}” is more than “{trials}”. The label must count the successes, out of the trials.</source>
        <translation>第 {line} 行的“{successes}”大于“{trials}”。标签应是试验次数中的成功数。</translation>
    </message>
    <message>
        <source>One against the rest</source>
        <translation>一对多</translation>
    </message>
    <message>
        <source>One case</source>
        <translation>一个个案</translation>
    </message>
    <message>
        <source>One more unit</source>
        <translation>增加一个单位</translation>
    </message>
    <message>
        <source>One of many optima: some terms repeat others.</source>
        <translation>众多最优解之一：有些项与其他项重复。</translation>
    </message>
    <message>
        <source>One step</source>
        <translation>前进一步</translation>
    </message>
    <message>
        <source>One step back</source>
        <translation>后退一步</translation>
    </message>
    <message>
        <source>One step, one step back</source>
        <translation>前进一步、后退一步</translation>
    </message>
    <message>
        <source>One view</source>
        <translation>一个视图</translation>
    </message>
    <message>
        <source>Only a goal allows anything. Give one in this block.</source>
        <translation>allow 必须与 goal 写在同一个代码块里。</translation>
    </message>
    <message>
        <source>Only a table has columns to choose from.</source>
        <translation>只有表格才有列可选。</translation>
    </message>
    <message>
        <source>Only made-up data has a size, noise and seed.</source>
        <translation>只有生成的数据才有 size、noise 和 seed。</translation>
    </message>
    <message>
        <source>Only one class so far. Click at the other height to place another.</source>
        <translation>目前只有一个类别。请在另一高度处单击，添加另一类点。</translation>
    </message>
    <message>
        <source>Only one class so far. Right-click to place points of another.</source>
        <translation>目前只有一个类别。右击可添加另一类别的点。</translation>
    </message>
    <message>
        <source>Only softmax has weights to spare.</source>
        <translation>只有 Softmax 才有冗余的参数。</translation>
    </message>
    <message>
        <source>Only the differences between classes matter.</source>
        <translation>只有类别之间的差才有意义。</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Open recent</source>
        <translation>最近打开</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>打开…</translation>
    </message>
    <message>
        <source>Optimiser</source>
        <translation>优化器</translation>
    </message>
    <message>
        <source>Optimiser and cost</source>
        <translation>优化器与代价函数</translation>
    </message>
    <message>
        <source>Optimum</source>
        <translation>最优解</translation>
    </message>
    <message>
        <source>Oscillating</source>
        <translation>振荡</translation>
    </message>
    <message>
        <source>P(all K answers right)</source>
        <translation>P(K 个回答全对)</translation>
    </message>
    <message>
        <source>P(true class)</source>
        <translation>P(真实类别)</translation>
    </message>
    <message>
        <source>P(y | x) for each point, from 0 to 1</source>
        <translation>每个点的 P(y | x)，从 0 到 1</translation>
    </message>
    <message>
        <source>P(y | x) from 0 to 1, for {shown} of {count:,} points</source>
        <translation>{count:,} 个点中 {shown} 个的 P(y | x)，从 0 到 1</translation>
    </message>
    <message>
        <source>PageDown: a hint</source>
        <translation>PageDown：提示</translation>
    </message>
    <message>
        <source>PageDown: the answer</source>
        <translation>PageDown：答案</translation>
    </message>
    <message>
        <source>Palmer penguins</source>
        <translation>帕尔默企鹅</translation>
    </message>
    <message>
        <source>Parabola</source>
        <translation>抛物线</translation>
    </message>
    <message>
        <source>Paste a table</source>
        <translation>粘贴表格</translation>
    </message>
    <message>
        <source>Pasted cells</source>
        <translation>粘贴的单元格</translation>
    </message>
    <message>
        <source>Path</source>
        <translation>路径</translation>
    </message>
    <message>
        <source>Path of λ</source>
        <translation>λ 路径</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>Pen</source>
        <translation>画笔</translation>
    </message>
    <message>
        <source>Penalise intercepts</source>
        <translation>惩罚截距</translation>
    </message>
    <message>
        <source>Penalty</source>
        <translation>正则化项</translation>
    </message>
    <message>
        <source>Penalty λ</source>
        <translation>正则化 λ</translation>
    </message>
    <message>
        <source>Pin this run</source>
        <translation>固定本次训练</translation>
    </message>
    <message>
        <source>Pinned run {name}, at step {step:,}</source>
        <translation>已固定的训练 {name}，第 {step:,} 步</translation>
    </message>
    <message>
        <source>Pinned runs</source>
        <translation>已固定的训练</translation>
    </message>
    <message>
        <source>Play on arrival, from step</source>
        <translation>进入时自动播放，起始步数</translation>
    </message>
    <message>
        <source>Play or pause</source>
        <translation>播放或暂停</translation>
    </message>
    <message>
        <source>Point things out</source>
        <translation>用激光笔指示</translation>
    </message>
    <message>
        <source>Point {number}</source>
        <translation>点 {number}</translation>
    </message>
    <message>
        <source>Point {number}, class {name}</source>
        <translation>点 {number}，类别 {name}</translation>
    </message>
    <message>
        <source>Pointer</source>
        <translation>激光笔</translation>
    </message>
    <message>
        <source>Points</source>
        <translation>点数</translation>
    </message>
    <message>
        <source>Points as CSV…</source>
        <translation>数据点（CSV）…</translation>
    </message>
    <message>
        <source>Points lifted</source>
        <translation>升维后的点</translation>
    </message>
    <message>
        <source>Positive</source>
        <translation>正类</translation>
    </message>
    <message>
        <source>Positive class</source>
        <translation>正类</translation>
    </message>
    <message>
        <source>Predicting {label} from {inputs}.</source>
        <translation>用 {inputs} 预测 {label}。</translation>
    </message>
    <message>
        <source>Present</source>
        <translation>演示</translation>
    </message>
    <message>
        <source>Present on a second screen</source>
        <translation>在第二块屏幕上演示</translation>
    </message>
    <message>
        <source>Present step</source>
        <translation>当前步</translation>
    </message>
    <message>
        <source>Present θ</source>
        <translation>当前的 θ</translation>
    </message>
    <message>
        <source>Press Space to run gradient descent. Click to add points; ? lists the keys.</source>
        <translation>按空格键运行梯度下降。单击可添加点；按 ? 查看快捷键。</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>Previous beat</source>
        <translation>上一拍</translation>
    </message>
    <message>
        <source>Previous scene</source>
        <translation>上一场景</translation>
    </message>
    <message>
        <source>Probabilities</source>
        <translation>各类概率</translation>
    </message>
    <message>
        <source>Probability</source>
        <translation>概率</translation>
    </message>
    <message>
        <source>Probability contours</source>
        <translation>等概率线</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>ROC curve</source>
        <translation>ROC 曲线</translation>
    </message>
    <message>
        <source>Rate α</source>
        <translation>学习率 α</translation>
    </message>
    <message>
        <source>Read as {encoding}, which is a guess.</source>
        <translation>已按 {encoding} 读取，这只是猜测。</translation>
    </message>
    <message>
        <source>Read as {encoding}. If it is garbled, save it as UTF-8.</source>
        <translation>已按 {encoding} 读取。如有乱码，请另存为 UTF-8。</translation>
    </message>
    <message>
        <source>Reading {name}…</source>
        <translation>正在读取 {name}…</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>Readouts</source>
        <translation>读数</translation>
    </message>
    <message>
        <source>Ready</source>
        <translation>就绪</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>重做</translation>
    </message>
    <message>
        <source>Reference class</source>
        <translation>参照类别</translation>
    </message>
    <message>
        <source>Relabel</source>
        <translation>改类别</translation>
    </message>
    <message>
        <source>Relabel points</source>
        <translation>更改点的类别</translation>
    </message>
    <message>
        <source>Remarks</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>Rename the axes</source>
        <translation>重命名坐标轴</translation>
    </message>
    <message>
        <source>Rename the axes…</source>
        <translation>重命名坐标轴…</translation>
    </message>
    <message>
        <source>Rename the class</source>
        <translation>重命名类别</translation>
    </message>
    <message>
        <source>Replace it</source>
        <translation>覆盖它</translation>
    </message>
    <message>
        <source>Reset to step 0</source>
        <translation>重置到第 0 步</translation>
    </message>
    <message>
        <source>Restart the timer</source>
        <translation>重新计时</translation>
    </message>
    <message>
        <source>Restore it</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Restoring…</source>
        <translation>正在恢复…</translation>
    </message>
    <message>
        <source>Right click</source>
        <translation>右击</translation>
    </message>
    <message>
        <source>Rings round mistakes</source>
        <translation>圈出分错的点</translation>
    </message>
    <message>
        <source>Rounding keeps θ from the optimum. Look for a far outlier in “{name}”.</source>
        <translation>舍入误差使 θ 无法到达最优解。请检查“{name}”中是否有极端的离群值。</translation>
    </message>
    <message>
        <source>Rounding keeps θ from the optimum. Z-score the inputs, or lower the degree.</source>
        <translation>舍入误差使 θ 无法到达最优解。请将输入标准化，或降低次数。</translation>
    </message>
    <message>
        <source>Rounding keeps θ from the optimum. Z-score the inputs.</source>
        <translation>舍入误差使 θ 无法到达最优解。请将输入标准化。</translation>
    </message>
    <message>
        <source>Rows used: {used:,}. Skipped for a missing or unreadable cell: {skipped:,}.</source>
        <translation>已使用 {used:,} 行；另有 {skipped:,} 行因单元格缺失或无法读取而被跳过。</translation>
    </message>
    <message>
        <source>Rows used: {used:,}. Skipped: {skipped:,}.</source>
        <translation>已使用 {used:,} 行，跳过 {skipped:,} 行。</translation>
    </message>
    <message>
        <source>Run again</source>
        <translation>再来一次</translation>
    </message>
    <message>
        <source>Run pinned. Change a setting, then play again to compare.</source>
        <translation>本次训练已固定。更改一项设置后再次播放，即可对比。</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Save as…</source>
        <translation>另存为…</translation>
    </message>
    <message>
        <source>Save the lecture</source>
        <translation>保存讲义</translation>
    </message>
    <message>
        <source>Save your work first? Some points or scenes are not saved.</source>
        <translation>要先保存吗？有些数据点或场景尚未保存。</translation>
    </message>
    <message>
        <source>Saved {name}.</source>
        <translation>已保存 {name}。</translation>
    </message>
    <message>
        <source>Saved. The what-if that you saved before is now the last scene.</source>
        <translation>已保存。之前保存的临时尝试现在是最后一个场景。</translation>
    </message>
    <message>
        <source>Saved. What is on screen is kept too, but is not yet one of the scenes.</source>
        <translation>已保存。屏幕上的内容也已保留，但还不是其中的一个场景。</translation>
    </message>
    <message>
        <source>Saving {name}…</source>
        <translation>正在保存 {name}…</translation>
    </message>
    <message>
        <source>Scale</source>
        <translation>倍率</translation>
    </message>
    <message>
        <source>Scale features</source>
        <translation>特征缩放</translation>
    </message>
    <message>
        <source>Scale the features</source>
        <translation>启用特征缩放</translation>
    </message>
    <message>
        <source>Scene</source>
        <translation>场景</translation>
    </message>
    <message>
        <source>Scene {number}</source>
        <translation>场景 {number}</translation>
    </message>
    <message>
        <source>Scene {number} of {count}</source>
        <translation>第 {number} 个场景，共 {count} 个</translation>
    </message>
    <message>
        <source>Scenes</source>
        <translation>场景</translation>
    </message>
    <message>
        <source>Score</source>
        <translation>得分</translation>
    </message>
    <message>
        <source>Scores of each class</source>
        <translation>各类的得分</translation>
    </message>
    <message>
        <source>Scores to probabilities</source>
        <translation>从得分到概率</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>随机种子</translation>
    </message>
    <message>
        <source>Select the next point</source>
        <translation>选择下一个点</translation>
    </message>
    <message>
        <source>Select the previous point</source>
        <translation>选择上一个点</translation>
    </message>
    <message>
        <source>Selected point</source>
        <translation>选中的点</translation>
    </message>
    <message>
        <source>Separable</source>
        <translation>可完全分开</translation>
    </message>
    <message>
        <source>Set the weights</source>
        <translation>设置权重</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Settings, recovery files and the log are in {folder}</source>
        <translation>设置、恢复文件和日志位于 {folder}</translation>
    </message>
    <message>
        <source>Several like cases</source>
        <translation>若干相同的个案</translation>
    </message>
    <message>
        <source>Shading</source>
        <translation>底色</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Sheet</source>
        <translation>工作表</translation>
    </message>
    <message>
        <source>Show all the views (Esc)</source>
        <translation>显示全部视图（Esc）</translation>
    </message>
    <message>
        <source>Show all {count}</source>
        <translation>查看全部 {count} 条</translation>
    </message>
    <message>
        <source>Show or hide marks</source>
        <translation>显示或隐藏图中元素</translation>
    </message>
    <message>
        <source>Show the model</source>
        <translation>显示模型</translation>
    </message>
    <message>
        <source>Show them</source>
        <translation>查看</translation>
    </message>
    <message>
        <source>Sigmoid</source>
        <translation>Sigmoid 函数</translation>
    </message>
    <message>
        <source>Skipped rows</source>
        <translation>跳过的行</translation>
    </message>
    <message>
        <source>Slower</source>
        <translation>减慢</translation>
    </message>
    <message>
        <source>Smaller</source>
        <translation>缩小界面</translation>
    </message>
    <message>
        <source>Softmax</source>
        <translation>Softmax</translation>
    </message>
    <message>
        <source>Solve</source>
        <translation>求解</translation>
    </message>
    <message>
        <source>Solve again after every edit, even while a point is dragged (L)</source>
        <translation>每次编辑后都重新求解，拖动点时也是如此（L）</translation>
    </message>
    <message>
        <source>Solve: J = {cost}</source>
        <translation>直接求解：J = {cost}</translation>
    </message>
    <message>
        <source>Solving…</source>
        <translation>正在求解…</translation>
    </message>
    <message>
        <source>Some classes of “{column}” differ only in letter case: {names}.</source>
        <translation>“{column}”的一些类别只有大小写不同：{names}。</translation>
    </message>
    <message>
        <source>Some points can be split off cleanly, so the weights would grow for ever.</source>
        <translation>有一部分点可以被完全分开，因此权重会无限增大。</translation>
    </message>
    <message>
        <source>Some points can be split off cleanly. Unbounded: {terms}.</source>
        <translation>有一部分点可以被完全分开。权重无界：{terms}。</translation>
    </message>
    <message>
        <source>Something went wrong ({error}), but you can go on. Details are in {log}.</source>
        <translation>出现了意外错误（{error}），但可以继续使用。详情见 {log}。</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>速度</translation>
    </message>
    <message>
        <source>Spray</source>
        <translation>喷洒</translation>
    </message>
    <message>
        <source>Spray points</source>
        <translation>喷洒点</translation>
    </message>
    <message>
        <source>Squared error</source>
        <translation>平方误差</translation>
    </message>
    <message>
        <source>Squared error is for the binary model</source>
        <translation>平方误差仅用于二分类模型</translation>
    </message>
    <message>
        <source>Squares</source>
        <translation>平方项</translation>
    </message>
    <message>
        <source>Start from another θ</source>
        <translation>从另一个 θ 开始</translation>
    </message>
    <message>
        <source>Start from θ = 0</source>
        <translation>从 θ = 0 开始</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Stay open</source>
        <translation>不要关闭</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>训练步</translation>
    </message>
    <message>
        <source>Steps a second. Auto starts slowly, then quickens.</source>
        <translation>每秒的步数。自动模式先慢后快。</translation>
    </message>
    <message>
        <source>Steps to come</source>
        <translation>尚未走到的步</translation>
    </message>
    <message>
        <source>Sticks of h − y</source>
        <translation>误差 h − y 的竖线</translation>
    </message>
    <message>
        <source>Stochastic</source>
        <translation>随机梯度下降</translation>
    </message>
    <message>
        <source>Successes</source>
        <translation>成功数</translation>
    </message>
    <message>
        <source>Successes and failures</source>
        <translation>成功数与失败数</translation>
    </message>
    <message>
        <source>Successes out of trials</source>
        <translation>成功数与试验次数</translation>
    </message>
    <message>
        <source>Surface</source>
        <translation>曲面</translation>
    </message>
    <message>
        <source>Swap the screens</source>
        <translation>交换两块屏幕</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Tables and lectures</source>
        <translation>表格和讲义</translation>
    </message>
    <message>
        <source>Take the file&apos;s</source>
        <translation>改用文件中的</translation>
    </message>
    <message>
        <source>Take the same amount from every weight of every class</source>
        <translation>从每个类别的每个权重中减去同一个数</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>测试集</translation>
    </message>
    <message>
        <source>Test accuracy</source>
        <translation>测试准确率</translation>
    </message>
    <message>
        <source>Test cost</source>
        <translation>测试代价</translation>
    </message>
    <message>
        <source>Text alone</source>
        <translation>只有文字</translation>
    </message>
    <message>
        <source>Text encoding</source>
        <translation>文本编码</translation>
    </message>
    <message>
        <source>That case is too far out for these features.</source>
        <translation>对当前的特征来说，这个样例太远了。</translation>
    </message>
    <message>
        <source>That would be {count:,} terms, and the limit is {most:,}. Choose a lower degree, or fewer inputs or levels.</source>
        <translation>这样会有 {count:,} 项，而上限是 {most:,} 项。请降低次数，或减少输入或水平。</translation>
    </message>
    <message>
        <source>The answer does not meet this goal.</source>
        <translation>答案没有达到这个目标。</translation>
    </message>
    <message>
        <source>The archive has a password. Unpack the table, and open that.</source>
        <translation>压缩包有密码。请先解压表格，再打开它。</translation>
    </message>
    <message>
        <source>The archive holds no table.</source>
        <translation>压缩包里没有表格。</translation>
    </message>
    <message>
        <source>The archive is damaged, or of an unusual kind. Unpack the table, and open that.</source>
        <translation>压缩包已损坏，或格式不常见。请先解压表格，再打开它。</translation>
    </message>
    <message>
        <source>The class that the weights and odds ratios are set against</source>
        <translation>权重和几率比所对比的类别</translation>
    </message>
    <message>
        <source>The counts add up to more than {most:,} cases, the most that lrviz takes.</source>
        <translation>计数之和超过 {most:,} 个个案，超出了 lrviz 的上限。</translation>
    </message>
    <message>
        <source>The data takes more than {most} MB, the most that lrviz reads. Save fewer rows or columns.</source>
        <translation>数据超过了 lrviz 的上限 {most} MB。请减少行数或列数。</translation>
    </message>
    <message>
        <source>The encoding is a guess. If the names are garbled, choose another.</source>
        <translation>编码是猜测的。如果名称是乱码，请另选一种。</translation>
    </message>
    <message>
        <source>The end</source>
        <translation>结束</translation>
    </message>
    <message>
        <source>The file cannot be read in the encoding “{name}”. Choose one of: {names}.</source>
        <translation>无法以“{name}”编码读取此文件。可选：{names}。</translation>
    </message>
    <message>
        <source>The file holds no table. Save a matrix, a data frame or a sheet.</source>
        <translation>文件中没有表格。请保存一个矩阵、数据框或工作表。</translation>
    </message>
    <message>
        <source>The file is a damaged workbook, or a document of another kind. Save the table again as .xlsx or CSV.</source>
        <translation>该文件是损坏的工作簿，或是其他类型的文档。请将表格另存为 .xlsx 或 CSV。</translation>
    </message>
    <message>
        <source>The file marks as categories: {names}.</source>
        <translation>文件中标为分类变量的列：{names}。</translation>
    </message>
    <message>
        <source>The file weights its rows by {name}.</source>
        <translation>该文件按 {name} 对各行加权。</translation>
    </message>
    <message>
        <source>The file weights its rows by “{column}”, but lrviz takes only whole numbers of cases.</source>
        <translation>该文件按“{column}”对各行加权，但 lrviz 只接受整数的样本数。</translation>
    </message>
    <message>
        <source>The inputs are too large or too small for these features, which must lie between 1e-100 and 1e100. Choose a lower degree, or rescale the inputs.</source>
        <translation>输入过大或过小：特征必须介于 1e-100 和 1e100 之间。请降低次数，或调整输入的单位。</translation>
    </message>
    <message>
        <source>The label counts successes, so it has no classes to choose from.</source>
        <translation>标签是成功数，没有类别可选。</translation>
    </message>
    <message>
        <source>The line x₁ + x₂ = 3</source>
        <translation>直线 x₁ + x₂ = 3</translation>
    </message>
    <message>
        <source>The model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>The model needs at least one term.</source>
        <translation>模型至少需要一项。</translation>
    </message>
    <message>
        <source>The penalty depends on the inputs&apos; units: z-score to compare them</source>
        <translation>正则化受输入的单位影响：先标准化，再比较</translation>
    </message>
    <message>
        <source>The picture is on the clipboard.</source>
        <translation>图片已复制到剪贴板。</translation>
    </message>
    <message>
        <source>The plane is drawn for the binary model</source>
        <translation>只有二分类模型才画出平面</translation>
    </message>
    <message>
        <source>The positive class must have points.</source>
        <translation>正类必须含有数据点。</translation>
    </message>
    <message>
        <source>The positive class “{name}” is not among the rows kept. Choose one of: {names}.</source>
        <translation>保留的行中没有正类“{name}”。可选：{names}。</translation>
    </message>
    <message>
        <source>The scale of a {kind} can be at most {most:g}.</source>
        <translation>{kind} 的倍率最大为 {most:g}。</translation>
    </message>
    <message>
        <source>The scenes under this heading are left out too.</source>
        <translation>此标题下的各场景也一并略去。</translation>
    </message>
    <message>
        <source>The screen is blank.</source>
        <translation>屏幕已黑屏。</translation>
    </message>
    <message>
        <source>The sheet is {name}.</source>
        <translation>读取的工作表是 {name}。</translation>
    </message>
    <message>
        <source>The step, written out</source>
        <translation>单步计算过程</translation>
    </message>
    <message>
        <source>The table has column names but no data. Add rows below them.</source>
        <translation>表格只有列名，没有数据。请在列名下方添加数据行。</translation>
    </message>
    <message>
        <source>The table has more than {most:,} columns, the most that lrviz reads. Keep only the columns you need.</source>
        <translation>表格超过了 lrviz 的上限 {most:,} 列。请只保留需要的列。</translation>
    </message>
    <message>
        <source>The table has more than {most:,} rows, the most that lrviz reads. Use a sample of them.</source>
        <translation>表格超过了 lrviz 的上限 {most:,} 行。请改用其中的一部分样本。</translation>
    </message>
    <message>
        <source>The table looks grouped: “{counts}” may say how many cases each row is.</source>
        <translation>表格像是分组数据：“{counts}”可能是每行的个案数。</translation>
    </message>
    <message>
        <source>The table looks grouped: “{label}” may count successes out of “{counts}”.</source>
        <translation>表格像是分组数据：“{label}”可能是“{counts}”次中的成功数。</translation>
    </message>
    <message>
        <source>The table looks grouped: “{label}” may count successes, and “{counts}” failures.</source>
        <translation>表格像是分组数据：“{label}”可能是成功数，“{counts}”是失败数。</translation>
    </message>
    <message>
        <source>The table needs at least two columns, an input and a label. Separate them with commas, semicolons, tabs or spaces.</source>
        <translation>表格至少需要两列：一列输入，一列标签。请用逗号、分号、制表符或空格分隔。</translation>
    </message>
    <message>
        <source>The table&apos;s first rows</source>
        <translation>表格的前几行</translation>
    </message>
    <message>
        <source>The training points hold only one class. Hold out fewer points.</source>
        <translation>训练集中只有一个类别。请减小测试集比例。</translation>
    </message>
    <message>
        <source>The unit circle</source>
        <translation>单位圆</translation>
    </message>
    <message>
        <source>The weights as an arrow</source>
        <translation>权重箭头</translation>
    </message>
    <message>
        <source>The whole lecture</source>
        <translation>整份讲义</translation>
    </message>
    <message>
        <source>The whole scene, beat by beat</source>
        <translation>整个场景，逐拍播放</translation>
    </message>
    <message>
        <source>The workbook has a password. Save a copy without one.</source>
        <translation>工作簿设有密码。请另存一份不带密码的副本。</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>There are only {count:,} points.</source>
        <translation>一共只有 {count:,} 个点。</translation>
    </message>
    <message>
        <source>There are three classes now, so the model is softmax.</source>
        <translation>现在有三个类别，模型已切换为 Softmax。</translation>
    </message>
    <message>
        <source>There are {count:,} more.</source>
        <translation>另有 {count:,} 条。</translation>
    </message>
    <message>
        <source>There is no built-in dataset “{name}”. Choose one of: {names}.</source>
        <translation>没有名为“{name}”的内置数据集。可选：{names}。</translation>
    </message>
    <message>
        <source>There is no column “{name}”. Give a position from 1 to {count}, or one of: {names}.</source>
        <translation>没有“{name}”这一列。请给出 1 到 {count} 之间的列号，或以下列名之一：{names}。</translation>
    </message>
    <message>
        <source>There is no data: the table is empty. Choose one that has rows.</source>
        <translation>没有数据：表格是空的。请选择含有数据行的表格。</translation>
    </message>
    <message>
        <source>There is no file “{name}” beside the lecture. Built in are: {names}.</source>
        <translation>讲义旁边没有文件“{name}”。内置的有：{names}。</translation>
    </message>
    <message>
        <source>There is no file “{path}”. Check its name and folder.</source>
        <translation>找不到文件“{path}”。请检查文件名和所在文件夹。</translation>
    </message>
    <message>
        <source>There is no footnote “{label}”.</source>
        <translation>没有脚注“{label}”。</translation>
    </message>
    <message>
        <source>There is no image “{name}” beside the lecture.</source>
        <translation>讲义旁边没有图片“{name}”。</translation>
    </message>
    <message>
        <source>There is no run to film yet. Play first, then export.</source>
        <translation>还没有可导出的训练过程。请先播放，再导出。</translation>
    </message>
    <message>
        <source>There is no sheet “{sheet}” with data. Choose one of: {sheets}.</source>
        <translation>没有名为“{sheet}”且含有数据的工作表。可选：{sheets}。</translation>
    </message>
    <message>
        <source>There is nothing here but answers, which are left out.</source>
        <translation>这里只有答案，而答案不会导出。</translation>
    </message>
    <message>
        <source>There is nothing to train yet. Give data with two classes.</source>
        <translation>还没有可训练的数据。请先给出含两个类别的数据。</translation>
    </message>
    <message>
        <source>These are curly quotes. Type straight ones, as in data = &quot;iris&quot;.</source>
        <translation>这里用了弯引号。请改用英文直引号，如 data = &quot;iris&quot;。</translation>
    </message>
    <message>
        <source>These lectures copy from one another without end.</source>
        <translation>这些讲义互相复制，没有尽头。</translation>
    </message>
    <message>
        <source>This ::: closes nothing. Take it out, or give it a kind: ::: notes.</source>
        <translation>这个 ::: 没有对应的开头。请删去，或写明种类，如 ::: notes。</translation>
    </message>
    <message>
        <source>This ::: is never closed. End it with a line of :::.</source>
        <translation>这个 ::: 没有闭合。请用单独一行 ::: 结束它。</translation>
    </message>
    <message>
        <source>This ARFF file is in sparse form. Save it from Weka as CSV.</source>
        <translation>此 ARFF 文件是稀疏格式。请在 Weka 中另存为 CSV。</translation>
    </message>
    <message>
        <source>This ARFF file lacks its @attribute lines or its @data line. Save it again.</source>
        <translation>此 ARFF 文件缺少 @attribute 行或 @data 行。请重新保存。</translation>
    </message>
    <message>
        <source>This block is indented too far. Begin it at the margin.</source>
        <translation>此代码块缩进过多。请从行首开始。</translation>
    </message>
    <message>
        <source>This block is never closed. End it with a line of ```.</source>
        <translation>这个块没有闭合。请用单独一行 ``` 结束它。</translation>
    </message>
    <message>
        <source>This formula cannot be set: {cause}.</source>
        <translation>无法排出此公式：{cause}。</translation>
    </message>
    <message>
        <source>This goal is met before anything is done.</source>
        <translation>还没动手，这个目标就已经达成了。</translation>
    </message>
    <message>
        <source>This is nested too deep. Is each div, list and * closed?</source>
        <translation>此处嵌套过深。每个 :::、列表和 * 都结束了吗？</translation>
    </message>
    <message>
        <source>This is not YAML, so only the title is read. Put quotes round words with a colon.</source>
        <translation>这不是有效的 YAML，因此只读取了标题。含冒号的文字请加引号。</translation>
    </message>
    <message>
        <source>This is scene {number}, where the lecture was saved.</source>
        <translation>这是第 {number} 个场景，即保存讲义时所在的位置。</translation>
    </message>
    <message>
        <source>This is the first scene.</source>
        <translation>这是第一个场景。</translation>
    </message>
    <message>
        <source>This is the last scene.</source>
        <translation>这是最后一个场景。</translation>
    </message>
    <message>
        <source>This scene has no {name} yet.</source>
        <translation>这个场景还没有 {name}。</translation>
    </message>
    <message>
        <source>This scene has too many formulas. Begin another scene.</source>
        <translation>此场景的公式太多。请另起一个场景。</translation>
    </message>
    <message>
        <source>This {opener} is never closed. End it with {closer}.</source>
        <translation>这个 {opener} 没有结束。请用 {closer} 结束它。</translation>
    </message>
    <message>
        <source>This {program} file is damaged, or holds more than data. Save the table alone.</source>
        <translation>这个 {program} 文件已损坏，或含有数据以外的内容。请单独保存表格。</translation>
    </message>
    <message>
        <source>This {program} file is damaged, or needs --encoding. Save it again, or as CSV.</source>
        <translation>这个 {program} 文件已损坏，或需要指定 --encoding。请重新保存，或另存为 CSV。</translation>
    </message>
    <message>
        <source>This {program} file needs the extra “{kind}”. Install lrviz again with [{kind}] after its name or folder, or save the table as CSV.</source>
        <translation>这个 {program} 文件需要可选组件“{kind}”。请在 lrviz 的名称或文件夹后加上 [{kind}] 重新安装，或把表格另存为 CSV。</translation>
    </message>
    <message>
        <source>Three views</source>
        <translation>三个视图</translation>
    </message>
    <message>
        <source>Threshold</source>
        <translation>阈值</translation>
    </message>
    <message>
        <source>Time of day</source>
        <translation>当前时间</translation>
    </message>
    <message>
        <source>Time taken</source>
        <translation>已用时间</translation>
    </message>
    <message>
        <source>Tip</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>Too many mistakes to ring</source>
        <translation>错分点太多，未圈出</translation>
    </message>
    <message>
        <source>Too many points to ring the mistakes</source>
        <translation>点太多，未圈出错分点</translation>
    </message>
    <message>
        <source>Too many rows and weights to solve for every λ</source>
        <translation>行数和权重太多，无法对每个 λ 求解</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>训练集</translation>
    </message>
    <message>
        <source>Training cost</source>
        <translation>训练代价</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>试验次数</translation>
    </message>
    <message>
        <source>Turn left</source>
        <translation>向左转</translation>
    </message>
    <message>
        <source>Turn right</source>
        <translation>向右转</translation>
    </message>
    <message>
        <source>Turn the 3-D view</source>
        <translation>旋转三维视图</translation>
    </message>
    <message>
        <source>Two blobs</source>
        <translation>两个点簇</translation>
    </message>
    <message>
        <source>Two views</source>
        <translation>两个视图</translation>
    </message>
    <message>
        <source>Type a case</source>
        <translation>输入一个样例</translation>
    </message>
    <message>
        <source>Type a case…</source>
        <translation>输入一个样例…</translation>
    </message>
    <message>
        <source>Type {plain} in place of the wide {sign}.</source>
        <translation>请把全角的 {sign} 改为 {plain}。</translation>
    </message>
    <message>
        <source>Typed cases</source>
        <translation>输入的样例</translation>
    </message>
    <message>
        <source>Under the mouse</source>
        <translation>鼠标所在处</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Unfinished</source>
        <translation>未收敛</translation>
    </message>
    <message>
        <source>Up</source>
        <translation>纵轴</translation>
    </message>
    <message>
        <source>Update rule</source>
        <translation>更新规则</translation>
    </message>
    <message>
        <source>Update this beat</source>
        <translation>更新这一拍</translation>
    </message>
    <message>
        <source>Update this scene</source>
        <translation>更新当前场景</translation>
    </message>
    <message>
        <source>Upper view</source>
        <translation>上方视图</translation>
    </message>
    <message>
        <source>Use these columns</source>
        <translation>使用这些列</translation>
    </message>
    <message>
        <source>Use this term</source>
        <translation>使用此项</translation>
    </message>
    <message>
        <source>Usual size</source>
        <translation>默认大小</translation>
    </message>
    <message>
        <source>Usual sizes for the panes</source>
        <translation>恢复各窗格的默认大小</translation>
    </message>
    <message>
        <source>View</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Views</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Warning</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>Web page</source>
        <translation>网页</translation>
    </message>
    <message>
        <source>Weight across</source>
        <translation>横轴的权重</translation>
    </message>
    <message>
        <source>Weight of {term}</source>
        <translation>{term} 的权重</translation>
    </message>
    <message>
        <source>Weight upwards</source>
        <translation>纵轴的权重</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>Weights as CSV…</source>
        <translation>权重（CSV）…</translation>
    </message>
    <message>
        <source>Weights as bars</source>
        <translation>权重条形图</translation>
    </message>
    <message>
        <source>Weights as images</source>
        <translation>权重图像</translation>
    </message>
    <message>
        <source>Weights of {name}</source>
        <translation>{name} 的权重</translation>
    </message>
    <message>
        <source>What if: {title}</source>
        <translation>临时尝试：{title}</translation>
    </message>
    <message>
        <source>Wheel</source>
        <translation>滚轮</translation>
    </message>
    <message>
        <source>Where is {name}?</source>
        <translation>{name} 在哪里？</translation>
    </message>
    <message>
        <source>While presenting</source>
        <translation>演示时</translation>
    </message>
    <message>
        <source>Wine cultivars</source>
        <translation>葡萄酒品种</translation>
    </message>
    <message>
        <source>Wipe off the ink</source>
        <translation>擦除笔迹</translation>
    </message>
    <message>
        <source>With the challenges&apos; answers</source>
        <translation>附上挑战题的答案</translation>
    </message>
    <message>
        <source>With the ink</source>
        <translation>包含笔迹</translation>
    </message>
    <message>
        <source>With the notes</source>
        <translation>附上备注</translation>
    </message>
    <message>
        <source>With what it copies, this lecture has over 2 MB of words.</source>
        <translation>连同复制的内容，这份讲义的文字超过了 2 MB。</translation>
    </message>
    <message>
        <source>Words and notes</source>
        <translation>文字与备注</translation>
    </message>
    <message>
        <source>Words and notes…</source>
        <translation>文字与备注…</translation>
    </message>
    <message>
        <source>Work is not being kept against a crash. {reason}</source>
        <translation>无法为意外退出保留当前内容。{reason}</translation>
    </message>
    <message>
        <source>Workbooks need the python-calamine package. Install it, or save the table as CSV.</source>
        <translation>读取工作簿需要 python-calamine 包。请安装它，或将表格另存为 CSV。</translation>
    </message>
    <message>
        <source>Write a goal as a figure, a sign and a number: &quot;accuracy &gt;= 90 %&quot;.</source>
        <translation>目标的写法是指标、符号加数字，例如 &quot;accuracy &gt;= 90 %&quot;。</translation>
    </message>
    <message>
        <source>Write each point as its inputs and then its class: [45, 85, 1].</source>
        <translation>每个点先写输入，再写类别：[45, 85, 1]。</translation>
    </message>
    <message>
        <source>Write it after the block, between ::: {key} and :::.</source>
        <translation>请写在代码块之后，放在 ::: {key} 与 ::: 之间。</translation>
    </message>
    <message>
        <source>Write key = value, as in data = &quot;iris&quot;, rate = 0.5 or solve = true. ({reason})</source>
        <translation>请写成“键 = 值”，例如 data = &quot;iris&quot;、rate = 0.5 或 solve = true。（{reason}）</translation>
    </message>
    <message>
        <source>Write the window as [left, right, bottom, top].</source>
        <translation>window 要写成 [左, 右, 下, 上]。</translation>
    </message>
    <message>
        <source>Write w and b, not θ</source>
        <translation>用 w、b 代替 θ</translation>
    </message>
    <message>
        <source>Writing {name}…</source>
        <translation>正在写入 {name}…</translation>
    </message>
    <message>
        <source>X and y are empty. Give at least one point.</source>
        <translation>X 和 y 为空。请至少提供一个点。</translation>
    </message>
    <message>
        <source>X has length {x} and y has length {y}. Give one label for each row of X.</source>
        <translation>X 的长度为 {x}，y 的长度为 {y}。X 的每一行都需要一个标签。</translation>
    </message>
    <message>
        <source>X must hold one value, or one row of values, for each point.</source>
        <translation>X 中每个点必须对应一个值或一行值。</translation>
    </message>
    <message>
        <source>XOR</source>
        <translation>异或</translation>
    </message>
    <message>
        <source>You have no permission to read “{path}”. Change its permissions.</source>
        <translation>没有读取“{path}”的权限。请修改它的权限。</translation>
    </message>
    <message>
        <source>Z-score the inputs</source>
        <translation>将输入标准化（Z 分数）</translation>
    </message>
    <message>
        <source>Zoom</source>
        <translation>缩放</translation>
    </message>
    <message>
        <source>\\ cannot end a line inside braces; put \begin{gathered} round the lines</source>
        <translation>花括号内不能用 \\ 换行；请把各行放进 \begin{gathered}</translation>
    </message>
    <message>
        <source>above 1</source>
        <translation>大于 1</translation>
    </message>
    <message>
        <source>accuracy</source>
        <translation>准确率</translation>
    </message>
    <message>
        <source>along Newton&apos;s next step</source>
        <translation>沿牛顿法下一步的方向</translation>
    </message>
    <message>
        <source>another start</source>
        <translation>另一个起点</translation>
    </message>
    <message>
        <source>auto speed</source>
        <translation>自动速度</translation>
    </message>
    <message>
        <source>automatic α</source>
        <translation>自动 α</translation>
    </message>
    <message>
        <source>base: {name}</source>
        <translation>基准类别：{name}</translation>
    </message>
    <message>
        <source>baseline</source>
        <translation>基线</translation>
    </message>
    <message>
        <source>batches of {size}</source>
        <translation>批量大小 {size}</translation>
    </message>
    <message>
        <source>below 0</source>
        <translation>小于 0</translation>
    </message>
    <message>
        <source>binary</source>
        <translation>二分类</translation>
    </message>
    <message>
        <source>binary, λ/2</source>
        <translation>二分类，λ/2</translation>
    </message>
    <message>
        <source>change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>column {position}</source>
        <translation>第 {position} 列</translation>
    </message>
    <message>
        <source>cost = {rule}</source>
        <translation>代价 = {rule}</translation>
    </message>
    <message>
        <source>cost J</source>
        <translation>代价 J</translation>
    </message>
    <message>
        <source>degree</source>
        <translation>次数</translation>
    </message>
    <message>
        <source>every term</source>
        <translation>全部项</translation>
    </message>
    <message>
        <source>false alarms</source>
        <translation>误报</translation>
    </message>
    <message>
        <source>false positive rate</source>
        <translation>假正例率</translation>
    </message>
    <message>
        <source>flat out</source>
        <translation>全速</translation>
    </message>
    <message>
        <source>h as a surface</source>
        <translation>h 的曲面</translation>
    </message>
    <message>
        <source>held at {values}</source>
        <translation>固定 {values}</translation>
    </message>
    <message>
        <source>image</source>
        <translation>图片</translation>
    </message>
    <message>
        <source>ink counts against</source>
        <translation>此处有笔迹则减分</translation>
    </message>
    <message>
        <source>ink counts for</source>
        <translation>此处有笔迹则加分</translation>
    </message>
    <message>
        <source>inputs in use</source>
        <translation>所用输入数</translation>
    </message>
    <message>
        <source>intercept</source>
        <translation>截距</translation>
    </message>
    <message>
        <source>intercepts free</source>
        <translation>不惩罚截距</translation>
    </message>
    <message>
        <source>intercepts penalised</source>
        <translation>惩罚截距</translation>
    </message>
    <message>
        <source>it is too long, or its groups or macros are nested too deep</source>
        <translation>公式太长，或分组、宏嵌套过深</translation>
    </message>
    <message>
        <source>it would fill the width of a page</source>
        <translation>它要占满整页宽度</translation>
    </message>
    <message>
        <source>largest weight</source>
        <translation>最大权重</translation>
    </message>
    <message>
        <source>least squares</source>
        <translation>最小二乘</translation>
    </message>
    <message>
        <source>least squares: x = {cut}</source>
        <translation>最小二乘：x = {cut}</translation>
    </message>
    <message>
        <source>lecture</source>
        <translation>讲义</translation>
    </message>
    <message>
        <source>lrviz cannot read the format of “{name}”. In MATLAB or Octave, save it again with -v7.</source>
        <translation>lrviz 无法读取“{name}”的格式。请在 MATLAB 或 Octave 中用 -v7 选项重新保存。</translation>
    </message>
    <message>
        <source>lrviz did not close properly last time. Your unsaved work was kept.</source>
        <translation>lrviz 上次未正常关闭，未保存的内容已为你保留。</translation>
    </message>
    <message>
        <source>lrviz does not support “{markup}”, and goes without it.</source>
        <translation>lrviz 不支持“{markup}”，已忽略该标记。</translation>
    </message>
    <message>
        <source>lrviz fetches nothing. Put the image beside the lecture.</source>
        <translation>lrviz 不会联网下载。请把图片放在讲义旁边。</translation>
    </message>
    <message>
        <source>lrviz lectures</source>
        <translation>lrviz 讲义</translation>
    </message>
    <message>
        <source>lrviz runs no code, so what this would print or draw is not shown.</source>
        <translation>lrviz 不运行代码，因此不显示这里的输出或图形。</translation>
    </message>
    <message>
        <source>lrviz takes at most {most:,} points.</source>
        <translation>lrviz 最多支持 {most:,} 个点。</translation>
    </message>
    <message>
        <source>lrviz takes at most {most} classes.</source>
        <translation>lrviz 最多支持 {most} 个类别。</translation>
    </message>
    <message>
        <source>lrviz: projector</source>
        <translation>lrviz：投影</translation>
    </message>
    <message>
        <source>mean h</source>
        <translation>h 的均值</translation>
    </message>
    <message>
        <source>misses</source>
        <translation>漏报</translation>
    </message>
    <message>
        <source>mistakes</source>
        <translation>分错数</translation>
    </message>
    <message>
        <source>new {name}</source>
        <translation>新 {name}</translation>
    </message>
    <message>
        <source>not determined</source>
        <translation>无法确定</translation>
    </message>
    <message>
        <source>odds</source>
        <translation>几率</translation>
    </message>
    <message>
        <source>odds = exp(z)</source>
        <translation>几率 = exp(z)</translation>
    </message>
    <message>
        <source>odds at x = 0: {odds}</source>
        <translation>x = 0 时的几率：{odds}</translation>
    </message>
    <message>
        <source>odds ratio</source>
        <translation>几率比</translation>
    </message>
    <message>
        <source>odds ×</source>
        <translation>几率 ×</translation>
    </message>
    <message>
        <source>other points</source>
        <translation>数据点不同</translation>
    </message>
    <message>
        <source>others held at a fit with a small λ</source>
        <translation>其余权重固定在较小 λ 下的解</translation>
    </message>
    <message>
        <source>others held at the optimum</source>
        <translation>其余权重固定在最优值</translation>
    </message>
    <message>
        <source>outside the data</source>
        <translation>超出数据范围</translation>
    </message>
    <message>
        <source>own score − best other</source>
        <translation>本类得分 − 其他类最高分</translation>
    </message>
    <message>
        <source>p, the chance of “{name}”</source>
        <translation>p：“{name}”的概率</translation>
    </message>
    <message>
        <source>pale pies add the rows at other levels</source>
        <translation>浅色饼图包含其他类别取值的行</translation>
    </message>
    <message>
        <source>pale: far from this slice</source>
        <translation>浅色：离这个切面较远</translation>
    </message>
    <message>
        <source>positive: {name}</source>
        <translation>正类：{name}</translation>
    </message>
    <message>
        <source>predicted</source>
        <translation>预测</translation>
    </message>
    <message>
        <source>predicted P({name})</source>
        <translation>预测的 P({name})</translation>
    </message>
    <message>
        <source>probability</source>
        <translation>概率</translation>
    </message>
    <message>
        <source>recall</source>
        <translation>召回率</translation>
    </message>
    <message>
        <source>reference</source>
        <translation>参照</translation>
    </message>
    <message>
        <source>same settings</source>
        <translation>设置相同</translation>
    </message>
    <message>
        <source>scaled</source>
        <translation>已缩放</translation>
    </message>
    <message>
        <source>score z</source>
        <translation>得分 z</translation>
    </message>
    <message>
        <source>set against {levels}</source>
        <translation>以 {levels} 为参照</translation>
    </message>
    <message>
        <source>share observed</source>
        <translation>实际比例</translation>
    </message>
    <message>
        <source>sharp at any size</source>
        <translation>任意大小都清晰</translation>
    </message>
    <message>
        <source>start {number}</source>
        <translation>起点 {number}</translation>
    </message>
    <message>
        <source>std. error</source>
        <translation>标准误</translation>
    </message>
    <message>
        <source>step</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>step (squeezed where shaded)</source>
        <translation>步数（阴影部分已压缩）</translation>
    </message>
    <message>
        <source>step {now:,} → {next:,}</source>
        <translation>第 {now:,} 步 → 第 {next:,} 步</translation>
    </message>
    <message>
        <source>such as 999; unknown</source>
        <translation>例如 999；未知</translation>
    </message>
    <message>
        <source>test</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>test acc.</source>
        <translation>测试准确率</translation>
    </message>
    <message>
        <source>test accuracy</source>
        <translation>测试准确率</translation>
    </message>
    <message>
        <source>test cost</source>
        <translation>测试代价</translation>
    </message>
    <message>
        <source>test: least, {cost}, at λ = {strength}</source>
        <translation>测试：λ = {strength} 时最小，为 {cost}</translation>
    </message>
    <message>
        <source>text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>that section</source>
        <translation>该节</translation>
    </message>
    <message>
        <source>the boundary</source>
        <translation>边界</translation>
    </message>
    <message>
        <source>the counts are of all rows</source>
        <translation>计数包含所有行</translation>
    </message>
    <message>
        <source>the curved terms</source>
        <translation>非线性项</translation>
    </message>
    <message>
        <source>the equation</source>
        <translation>该式</translation>
    </message>
    <message>
        <source>the figure</source>
        <translation>该图</translation>
    </message>
    <message>
        <source>the highest probability</source>
        <translation>最大的概率</translation>
    </message>
    <message>
        <source>the interval&apos;s lower end</source>
        <translation>区间下限</translation>
    </message>
    <message>
        <source>the interval&apos;s upper end</source>
        <translation>区间上限</translation>
    </message>
    <message>
        <source>the line&apos;s cut</source>
        <translation>直线的分界点</translation>
    </message>
    <message>
        <source>the line&apos;s mistakes</source>
        <translation>直线分错数</translation>
    </message>
    <message>
        <source>the number of cells is {count}, which does not match the columns</source>
        <translation>单元格数为 {count}，与列数不符</translation>
    </message>
    <message>
        <source>the rest</source>
        <translation>其余类别</translation>
    </message>
    <message>
        <source>the table</source>
        <translation>该表</translation>
    </message>
    <message>
        <source>this point&apos;s cost</source>
        <translation>该点的代价</translation>
    </message>
    <message>
        <source>threshold</source>
        <translation>阈值</translation>
    </message>
    <message>
        <source>to</source>
        <translation>到</translation>
    </message>
    <message>
        <source>train</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>train acc.</source>
        <translation>训练准确率</translation>
    </message>
    <message>
        <source>true</source>
        <translation>真实</translation>
    </message>
    <message>
        <source>true positive rate</source>
        <translation>真正例率</translation>
    </message>
    <message>
        <source>unbounded</source>
        <translation>无界</translation>
    </message>
    <message>
        <source>unscaled</source>
        <translation>未缩放</translation>
    </message>
    <message>
        <source>without {terms}</source>
        <translation>不含 {terms}</translation>
    </message>
    <message>
        <source>xaringan&apos;s Markdown is not supported. Write notes between ::: notes and :::.</source>
        <translation>不支持 xaringan 的 Markdown。请把备注写在 ::: notes 和 ::: 之间。</translation>
    </message>
    <message>
        <source>x₁, with x₂ = {value}</source>
        <translation>x₁（取 x₂ = {value}）</translation>
    </message>
    <message>
        <source>y must hold one label for each point, in a single column.</source>
        <translation>y 必须只有一列，每个点对应一个标签。</translation>
    </message>
    <message>
        <source>z rises</source>
        <translation>z 增大</translation>
    </message>
    <message>
        <source>z, the log-odds</source>
        <translation>z，即对数几率</translation>
    </message>
    <message>
        <source>{count:,} beyond</source>
        <translation>另有 {count:,} 个</translation>
    </message>
    <message>
        <source>{count:,} points</source>
        <translation>{count:,} 个点</translation>
    </message>
    <message>
        <source>{count} other inputs held still</source>
        <translation>其余 {count} 个输入固定不变</translation>
    </message>
    <message>
        <source>{goal} (now {figure})</source>
        <translation>{goal}（现为 {figure}）</translation>
    </message>
    <message>
        <source>{heads:,} of {count:,} are “{name}”</source>
        <translation>{count:,} 个中有 {heads:,} 个是“{name}”</translation>
    </message>
    <message>
        <source>{held}: J = {cost}</source>
        <translation>{held}：J = {cost}</translation>
    </message>
    <message>
        <source>{name} (default)</source>
        <translation>{name}（默认）</translation>
    </message>
    <message>
        <source>{name} (key {key}). Double-click to rename.</source>
        <translation>{name}（按键 {key}）。双击可重命名。</translation>
    </message>
    <message>
        <source>{name} against {other}</source>
        <translation>{name} 对比 {other}</translation>
    </message>
    <message>
        <source>{name} has changed, and so have the scenes here.</source>
        <translation>{name} 改动了，这里的场景也改动过。</translation>
    </message>
    <message>
        <source>{name} has only {count} scenes.</source>
        <translation>{name} 只有 {count} 个场景。</translation>
    </message>
    <message>
        <source>{name} held at</source>
        <translation>{name} 固定为</translation>
    </message>
    <message>
        <source>{name} held at {value}</source>
        <translation>{name} 固定为 {value}</translation>
    </message>
    <message>
        <source>{name} is a file that lrviz has read. Export to another name.</source>
        <translation>{name} 是 lrviz 读取过的文件。请换一个名称导出。</translation>
    </message>
    <message>
        <source>{name} is at most 1. For a percentage, write %.</source>
        <translation>{name} 最大为 1。百分数请加上 %。</translation>
    </message>
    <message>
        <source>{name} is damaged, or has too many pixels to show.</source>
        <translation>{name} 已损坏，或像素太多，无法显示。</translation>
    </message>
    <message>
        <source>{name} is damaged, or is not a lecture file: {reason}</source>
        <translation>{name} 已损坏，或者不是讲义文件：{reason}</translation>
    </message>
    <message>
        <source>{name} is empty, so the lecture stays as it was.</source>
        <translation>{name} 是空的，因此讲义保持原样。</translation>
    </message>
    <message>
        <source>{name} is not text. Save it as UTF-8.</source>
        <translation>{name} 不是文本。请另存为 UTF-8。</translation>
    </message>
    <message>
        <source>{name} is over 1 MB, the limit for Markdown.</source>
        <translation>{name} 超过了 Markdown 文件的上限 1 MB。</translation>
    </message>
    <message>
        <source>{name} is over {most} GB, the limit for a lecture. Use fewer or smaller tables.</source>
        <translation>{name} 超过了讲义文件的上限 {most} GB。请减少或缩小其中的表格。</translation>
    </message>
    <message>
        <source>{name} is over {most} MB, the limit for an image.</source>
        <translation>{name} 超过了图片的上限 {most} MB。</translation>
    </message>
    <message>
        <source>{name} must be a number from {low} to {high}, not “{text}”.</source>
        <translation>{name} 必须是 {low} 到 {high} 之间的数，而不是“{text}”。</translation>
    </message>
    <message>
        <source>{name} must end in one of: {endings}.</source>
        <translation>{name} 的扩展名必须是以下之一：{endings}。</translation>
    </message>
    <message>
        <source>{name} was saved by a newer lrviz (format {version}). Upgrade lrviz to open it.</source>
        <translation>{name} 由较新版本的 lrviz 保存（格式 {version}）。请升级 lrviz 后再打开。</translation>
    </message>
    <message>
        <source>{name}, line {line}: {reason}</source>
        <translation>{name} 第 {line} 行：{reason}</translation>
    </message>
    <message>
        <source>{name}, with the others held still</source>
        <translation>{name}（其余输入固定）</translation>
    </message>
    <message>
        <source>{name}: reference</source>
        <translation>{name}：参照水平</translation>
    </message>
    <message>
        <source>{right} right; always guessing “{name}” gets {share}</source>
        <translation>准确率 {right}；全猜“{name}”也有 {share}</translation>
    </message>
    <message>
        <source>{rows:,} rows of {inputs} inputs would not fit in memory. Choose fewer of either.</source>
        <translation>{rows:,} 行、{inputs} 个输入超出内存上限。请减少行数或输入。</translation>
    </message>
    <message>
        <source>{rows:,} rows of {terms} terms would not fit in memory (the limit is {most:,} numbers). Choose a lower degree, or fewer rows.</source>
        <translation>{rows:,} 行 × {terms} 项超出了内存上限（{most:,} 个数）。请降低次数或减少行数。</translation>
    </message>
    <message>
        <source>{rows}: precision {precision}, recall {recall}</source>
        <translation>{rows}：查准率 {precision}，查全率 {recall}</translation>
    </message>
    <message>
        <source>{rows}: {count:,} of {total:,} wrong (true → predicted)</source>
        <translation>{rows}：{total:,} 个中认错 {count:,} 个（真实 → 预测）</translation>
    </message>
    <message>
        <source>{rule} Ctrl+Z goes back.</source>
        <translation>{rule}按 Ctrl+Z 撤销。</translation>
    </message>
    <message>
        <source>{share} % held out</source>
        <translation>测试集 {share} %</translation>
    </message>
    <message>
        <source>{shown:,} of {count:,} shown</source>
        <translation>显示 {shown:,} / {count:,}</translation>
    </message>
    <message>
        <source>{speed} / s</source>
        <translation>{speed} 步/秒</translation>
    </message>
    <message>
        <source>{steps} steps: J = {cost}</source>
        <translation>走 {steps} 步：J = {cost}</translation>
    </message>
    <message>
        <source>{step}:  z {change},  odds × {ratio}</source>
        <translation>{step}：z {change}，几率 × {ratio}</translation>
    </message>
    <message>
        <source>{task} The window will close when this is done.</source>
        <translation>{task}完成后窗口将关闭。</translation>
    </message>
    <message>
        <source>ψ needs {count} numbers, one for each term.</source>
        <translation>ψ 需要 {count} 个数，每项一个。</translation>
    </message>
    <message>
        <source>“{cell}” in “{column}” is not a number</source>
        <translation>“{column}”中的“{cell}”不是数字</translation>
    </message>
    <message>
        <source>“{cell}” in “{column}” is too large</source>
        <translation>“{column}”中的“{cell}”过大</translation>
    </message>
    <message>
        <source>“{column}” could be an input, or just number the rows.</source>
        <translation>“{column}”可能是输入，也可能只是行号。</translation>
    </message>
    <message>
        <source>“{column}” could hold numbers, or codes for levels.</source>
        <translation>“{column}”可能是数值，也可能是类别的编码。</translation>
    </message>
    <message>
        <source>“{column}” has no value</source>
        <translation>“{column}”没有值</translation>
    </message>
    <message>
        <source>“{field}” has an impossible value.</source>
        <translation>“{field}”的值不合法。</translation>
    </message>
    <message>
        <source>“{names}”, on line {line} of column “{column}”, does not look like the other classes.</source>
        <translation>“{column}”列第 {line} 行的“{names}”与其他类别不像。</translation>
    </message>
    <message>
        <source>“{name}” alone separates all points; the weights would grow for ever.</source>
        <translation>仅“{name}”就能分开所有点；权重会无限增大。</translation>
    </message>
    <message>
        <source>“{name}” alone splits off class {outcome}. Unbounded: {terms}.</source>
        <translation>仅“{name}”就能把类别 {outcome} 完全分开。权重无界：{terms}。</translation>
    </message>
    <message>
        <source>“{name}” has a password. Save a copy without one.</source>
        <translation>“{name}”有密码。请另存一份不带密码的副本。</translation>
    </message>
    <message>
        <source>“{name}” has no level “{text}”. Choose from: {names}.</source>
        <translation>“{name}”没有“{text}”这个水平。可选：{names}。</translation>
    </message>
    <message>
        <source>“{name}” is a binary file, not a table. Save the data as CSV or .xlsx.</source>
        <translation>“{name}”是二进制文件，不是表格。请将数据保存为 CSV 或 .xlsx。</translation>
    </message>
    <message>
        <source>“{name}” is a category, but not among the inputs.</source>
        <translation>“{name}”被设为分类变量，但不在输入之列。</translation>
    </message>
    <message>
        <source>“{name}” is an archive that lrviz cannot unpack. Unpack the table, and open that.</source>
        <translation>lrviz 无法解压“{name}”。请先解压表格，再打开它。</translation>
    </message>
    <message>
        <source>“{name}” is not a file&apos;s name.</source>
        <translation>“{name}”不是有效的文件名。</translation>
    </message>
    <message>
        <source>“{name}” is not a workbook, so it has no sheet to choose.</source>
        <translation>“{name}”不是工作簿，没有工作表可选。</translation>
    </message>
    <message>
        <source>“{name}” is open in another program, such as Excel. Close it there first.</source>
        <translation>“{name}”正在 Excel 等其他程序中打开。请先在那里关闭它。</translation>
    </message>
    <message>
        <source>“{name}” is outside the lecture&apos;s folder. Put it beside the lecture.</source>
        <translation>“{name}”不在讲义所在的文件夹里。请把它放到讲义旁边。</translation>
    </message>
    <message>
        <source>“{name}” is taken to mean “{kind}”.</source>
        <translation>“{name}”按“{kind}”处理。</translation>
    </message>
    <message>
        <source>“{name}” is unknown.</source>
        <translation>不认识“{name}”。</translation>
    </message>
    <message>
        <source>“{name}” must be a number, not “{text}”.</source>
        <translation>“{name}”应为数字，而不是“{text}”。</translation>
    </message>
    <message>
        <source>“{path}” cannot be read: {reason}.</source>
        <translation>无法读取“{path}”：{reason}。</translation>
    </message>
    <message>
        <source>“{path}” does not fit in this computer&apos;s free memory.</source>
        <translation>这台电脑的可用内存装不下“{path}”。</translation>
    </message>
    <message>
        <source>“{path}” is a folder. Choose a file in it.</source>
        <translation>“{path}”是文件夹。请选择其中的文件。</translation>
    </message>
    <message>
        <source>“{text}” could be read two ways. Type it with no comma.</source>
        <translation>“{text}”有两种读法。请不要用逗号。</translation>
    </message>
    <message>
        <source>“{title}” now holds what is on screen.</source>
        <translation>“{title}”已更新为当前画面。</translation>
    </message>
    <message>
        <source>… and {count:,} more</source>
        <translation>……还有 {count:,} 项</translation>
    </message>
    <message>
        <source>▲ off the scale, to {cost}</source>
        <translation>▲ 超出刻度，最高 {cost}</translation>
    </message>
</context>
</TS>
